// PhysX's PxCapsuleController.
#include <PxPhysicsAPI.h>

#include <vector>

#include "peer.h"

using namespace physx;

namespace {

constexpr float CONTACT_OFFSET = 0.01f;
constexpr float MIN_MOVE = 1e-5f;

PxVec3 vector(const float (&v)[3]) { return PxVec3(v[0], v[1], v[2]); }

// A process may have only one.
PxPhysics &physics() {
    static PxPhysics *physics = [] {
        PxFoundation *foundation = PxCreateFoundation(PX_PHYSICS_VERSION, *new PxDefaultAllocator,
                                                      *new PxDefaultErrorCallback);
        return PxCreatePhysics(PX_PHYSICS_VERSION, *foundation, PxTolerancesScale());
    }();
    return *physics;
}

struct Character {
    PxControllerManager *manager;
    PxController *controller;
    float fall_speed;
};

// Keeps characters from meeting each other's actors.
const PxControllerFilters LEVEL_ONLY = [] {
    PxControllerFilters filters;
    filters.mFilterFlags = PxQueryFlag::eSTATIC;
    return filters;
}();

struct World {
    PxDefaultCpuDispatcher *dispatcher;
    PxScene *scene;
    PxMaterial *material;
    std::vector<Character> characters;
    float gravity;
    bool ready = true;

    explicit World(const Setup &setup) : gravity(setup.gravity) {
        PxSceneDesc description(physics().getTolerancesScale());
        description.cpuDispatcher = dispatcher = PxDefaultCpuDispatcherCreate(0);
        description.filterShader = PxDefaultSimulationFilterShader;
        scene = physics().createScene(description);
        material = physics().createMaterial(0.5f, 0.5f, 0.0f);
        add_level(setup);
        scene->forceDynamicTreeRebuild(true, true);

        PxCapsuleControllerDesc body;
        body.radius = setup.radius;
        body.height = setup.height - 2 * setup.radius;
        body.stepOffset = setup.step;
        body.slopeLimit = PxCos(setup.max_slope_radians);
        body.contactOffset = CONTACT_OFFSET;
        body.climbingMode = PxCapsuleClimbingMode::eCONSTRAINED;
        body.nonWalkableMode = PxControllerNonWalkableMode::ePREVENT_CLIMBING_AND_FORCE_SLIDING;
        body.material = material;
        for (size_t index = 0; ready && index < setup.characters; ++index) {
            // A manager each, since a shared one scans all its characters on every move.
            PxControllerManager *manager = PxCreateControllerManager(*scene);
            characters.push_back({manager, manager->createController(body), 0});
            ready = characters.back().controller != nullptr;
        }
    }

    ~World() {
        for (Character &character : characters) character.manager->release();
        scene->release();
        material->release();
        dispatcher->release();
    }

    void add_level(const Setup &setup) {
        for (size_t index = 0; index < setup.block_count; ++index) {
            const Block &block = setup.blocks[index];
            add(PxTransform(vector(block.center), PxQuat(block.yaw, PxVec3(0, 1, 0))),
                PxBoxGeometry(vector(block.half)));
        }
        if (setup.triangle_count == 0) return;
        PxCookingParams cooking(physics().getTolerancesScale());
        cooking.midphaseDesc = PxMeshMidPhase::eBVH34;
        PxTriangleMeshDesc description;
        description.points.count = PxU32(setup.vertex_count);
        description.points.stride = sizeof(*setup.vertices);
        description.points.data = setup.vertices;
        description.triangles.count = PxU32(setup.triangle_count);
        description.triangles.stride = sizeof(*setup.triangles);
        description.triangles.data = setup.triangles;
        PxTriangleMesh *mesh =
            PxCreateTriangleMesh(cooking, description, physics().getPhysicsInsertionCallback());
        ready = mesh != nullptr;
        if (ready) add(PxTransform(PxIdentity), PxTriangleMeshGeometry(mesh));
    }

    void add(const PxTransform &pose, const PxGeometry &geometry) {
        scene->addActor(*PxCreateStatic(physics(), pose, geometry, *material));
    }

    void place(size_t index, const float (&feet)[3]) {
        // Its foot position lies below the capsule by the contact offset.
        characters[index].controller->setFootPosition(
            PxExtendedVec3(feet[0], feet[1] - CONTACT_OFFSET, feet[2]));
        characters[index].fall_speed = 0;
    }

    void tick(const float (*velocities)[3], float dt, Moved *moved) {
        for (size_t index = 0; index < characters.size(); ++index) {
            Character &character = characters[index];
            // It has no ground snap, and finds the ground only by moving down.
            character.fall_speed += gravity * dt;
            const PxVec3 velocity = vector(velocities[index]) - PxVec3(0, character.fall_speed, 0);
            const bool grounded = character.controller->move(velocity * dt, MIN_MOVE, dt, LEVEL_ONLY)
                                      .isSet(PxControllerCollisionFlag::eCOLLISION_DOWN);
            if (grounded) character.fall_speed = 0;
            const PxExtendedVec3 feet = character.controller->getFootPosition();
            moved[index] = {{float(feet.x), float(feet.y) + CONTACT_OFFSET, float(feet.z)}, grounded};
        }
    }
};

} // namespace

extern "C" const Peer *physx_peer() { return peer_of<World>(); }
