// The fountain in OpenSceneGraph's osgParticle, with no scene graph and no GL context. Its curves have two keys where
// the workload's have three, which is in its favour.
#include "fountain.h"

#include <osg/NodeVisitor>
#include <osgParticle/AccelOperator>
#include <osgParticle/BoxPlacer>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>

#include <vector>

namespace {

// osgParticle runs a processor only when a scene is culled. This lets the benchmark run it.
template <class Processor> struct Driven : Processor { using Processor::process; };

// Its own shooters aim within a cone, and leave every life equal.
class BoxShooter : public osgParticle::Shooter {
  public:
    BoxShooter() = default;
    BoxShooter(const BoxShooter &other, const osg::CopyOp &how) : Shooter(other, how) {}
    META_Object(mote, BoxShooter)

        void shoot(osgParticle::Particle *particle) const override {
        particle->setLifeTime(between(1.5F, 2.5F));
        particle->setVelocity({between(-2, 2), between(4, 8), between(-2, 2)});
        particle->setAngle({0, 0, between(0, 360)});
        particle->setAngularVelocity({0, 0, between(-170, 170)});
    }

  private:
    float between(float low, float high) const {
        return random_between(&random, low, high);
    }

    mutable uint32_t random = 1;
};

class Fountain {
  public:
    explicit Fountain(double rate) {
        osgParticle::Particle &model = system->getDefaultParticleTemplate();
        model.setSizeRange({0.1F, 0.2F});
        model.setColorRange({{1, 1, 0.5F, 1}, {0.2F, 0.2F, 0.2F, 1}});
        model.setAlphaRange({1, 0});

        auto *counter = new osgParticle::ConstantRateCounter;
        counter->setNumberOfParticlesPerSecondToCreate(rate);
        auto *placer = new osgParticle::BoxPlacer;
        placer->setYRange(0, 1);
        emitter->setCounter(counter);
        emitter->setPlacer(placer);
        emitter->setShooter(new BoxShooter);
        attach(*emitter);

        auto *gravity = new osgParticle::AccelOperator;
        gravity->setAcceleration({0, GRAVITY, 0});
        program->addOperator(gravity);
        attach(*program);
    }

    void step() {
        emitter->process(STEP);
        program->process(STEP);
        system->update(STEP, visitor);
    }

    int draw() {
        sprites.resize(system->numParticles());
        int drawn = 0;
        for (int i = 0; i < system->numParticles(); i++) {
            const osgParticle::Particle &particle = *system->getParticle(i);
            if (!particle.isAlive()) continue;
            pack_sprite(&sprites[drawn++], particle.getPosition().ptr(), particle.getCurrentSize(),
                        particle.getCurrentColor().ptr(), particle.getCurrentAlpha(), particle.getAngle().z());
        }
        return drawn;
    }

  private:
    void attach(osgParticle::ParticleProcessor &processor) {
        processor.setParticleSystem(system);
        processor.setReferenceFrame(osgParticle::ParticleProcessor::ABSOLUTE_RF);
    }

    osg::ref_ptr<osgParticle::ParticleSystem> system = new osgParticle::ParticleSystem;
    osg::ref_ptr<Driven<osgParticle::ModularEmitter>> emitter = new Driven<osgParticle::ModularEmitter>;
    osg::ref_ptr<Driven<osgParticle::ModularProgram>> program = new Driven<osgParticle::ModularProgram>;
    osg::NodeVisitor visitor;
    std::vector<mote_sprite> sprites;
};

double run_frame(void *state) {
    auto *fountain = static_cast<Fountain *>(state);
    fountain->step();
    return fountain->draw();
}

void stop(void *state) {
    delete static_cast<Fountain *>(state);
}

} // namespace

bench_task start_osg(const void *setup) {
    auto *fountain = new Fountain(static_cast<double>(static_cast<const bench_scene *>(setup)->particles) / MEAN_LIFE);
    for (int i = 0; i < WARM_STEPS; i++) fountain->step();
    return {fountain, run_frame, stop, sizeof(osgParticle::Particle)};
}
