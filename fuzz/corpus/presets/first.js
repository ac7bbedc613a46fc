/* It's a test. */
const all = {
  ash: {
    positionStyle: Type.CUBE, positionBase: new THREE.Vector3(0, 9, .5), positionSpread: new Vector3(2 * 4, 0, 1),
    velocityBase: new THREE.Vector3(0, -3, 0), accelerationSpread: new THREE.Vector3(1, 1, 1),
    angleBase: Math.PI / 2, angleVelocitySpread: (1 + 2) % 5, angleAccelerationBase: -1,
    sizeTween: new Tween([0, 2, 1], [1, 5, 2]), opacityBase: 0.5, opacitySpread: 2,
    colorTween: new Tween([0, 1], [new THREE.Vector3(0, 1, 0.5), new THREE.Vector3(2, 1, 0.5)]),
    particleTexture: loader.load(base + 'images/smoke.png'), blendStyle: THREE.AdditiveBlending,
    particlesPerSecond: 40, particleDeathAge: 2, emitterDeathAge: Infinity, mugen: true,
  },
};
