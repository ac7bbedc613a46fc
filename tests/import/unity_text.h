/* Unity's YAML, in its one-line form. A key that is left out has Unity's default. */
#ifndef MOTE_TESTS_UNITY_TEXT_H
#define MOTE_TESTS_UNITY_TEXT_H

#include "playing.h"

#define UNITY "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
#define DEFAULT_MATERIAL "{fileID: 10308, guid: 0000000000000000f000000000000000}"

/* A GameObject with the id N1, its transform N2, its system N3 and its renderer N4. */
static inline const char *unity_object(int n, const char *name, const char *transform, const char *system,
                                       const char *renderer) {
    return text_of(
        "--- !u!1 &%d1\nGameObject: {m_Name: %s, m_Component: [{component: {fileID: %d2}}]}\n"
        "--- !u!4 &%d2\nTransform: {m_GameObject: {fileID: %d1}, %s}\n"
        "--- !u!198 &%d3\nParticleSystem: {%s, m_GameObject: {fileID: %d1}, moveWithTransform: 1, moveWithCustomTransform: {fileID: 0}}\n"
        "--- !u!199 &%d4\nParticleSystemRenderer: {%s%sm_GameObject: {fileID: %d1}, m_Enabled: 1, m_Materials: [" DEFAULT_MATERIAL
        ", " DEFAULT_MATERIAL "]}\n",
        n, name, n, n, n, transform, n, system, n, n, renderer, *renderer ? ", " : "", n);
}

#define BURST(count)                                                                                                   \
    "EmissionModule: {enabled: 1, m_BurstCount: 1, m_Bursts: [{time: 0, countCurve: {scalar: " #count "}}]}"
#define RATE(rate) "EmissionModule: {enabled: 1, rateOverTime: {scalar: " #rate "}}"

#endif
