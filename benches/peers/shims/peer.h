// What src/movers/native.rs asks of a C++ peer. The structs have the same layout there.
#pragma once

#include <cstddef>
#include <cstdint>

#define EXPORT extern "C" __attribute__((visibility("default")))

struct Block {
    float center[3], half[3], yaw;
};

struct Setup {
    const Block *blocks;
    size_t block_count;
    const float (*vertices)[3];
    size_t vertex_count;
    const uint32_t (*triangles)[3];
    size_t triangle_count;
    // Boxes that move, where they start; and boxes that are only sensed.
    const Block *props;
    size_t prop_count;
    const Block *volumes;
    size_t volume_count;
    size_t characters;
    float radius, height, step, max_slope_radians, gravity, jump_speed;
    // Whether the characters collide with each other.
    bool meet;
    // Jolt's choices.
    bool listener, inner_bodies;
};

struct Order {
    float velocity[3];
    bool jump;
};

struct Moved {
    float feet[3];
    bool grounded, sensed;
};

struct Peer {
    // Gives null if the level cannot be built.
    void *(*create)(const Setup *);
    void (*destroy)(void *);
    void (*place)(void *, size_t index, const float (*feet)[3]);
    void (*tick)(void *, const Order *orders, const Block *props, float dt, Moved *moved);
};

// `World` is built from a `Setup`, and has `ready`, `place` and `tick`.
template <class World> const Peer *peer_of() {
    static const Peer peer = {
        [](const Setup *setup) -> void * {
            World *world = new World(*setup);
            if (world->ready) return world;
            delete world;
            return nullptr;
        },
        [](void *world) { delete static_cast<World *>(world); },
        [](void *world, size_t index, const float (*feet)[3]) {
            static_cast<World *>(world)->place(index, *feet);
        },
        [](void *world, const Order *orders, const Block *props, float dt, Moved *moved) {
            static_cast<World *>(world)->tick(orders, props, dt, moved);
        },
    };
    return &peer;
}
