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
    PxController *controller;
    float fall_speed;
    bool grounded;
};

// Spares a level in which nothing moves the query for what does.
const PxControllerFilters LEVEL_ONLY = [] {
    PxControllerFilters filters;
    filters.mFilterFlags = PxQueryFlag::eSTATIC;
    return filters;
}();


const PxControllerFilters EVERYTHING;

struct Ride final : PxControllerBehaviorCallback {
    PxControllerBehaviorFlags getBehaviorFlags(const PxShape &, const PxActor &) override {
        return PxControllerBehaviorFlag::eCCT_CAN_RIDE_ON_OBJECT;
    }
    PxControllerBehaviorFlags getBehaviorFlags(const PxController &) override { return {}; }
    PxControllerBehaviorFlags getBehaviorFlags(const PxObstacle &) override { return {}; }
};

PxTransform pose_of(const Block &block) {
    return PxTransform(vector(block.center), PxQuat(block.yaw, PxVec3(0, 1, 0)));
}

struct World {
    PxDefaultCpuDispatcher *dispatcher;
    // Triggers would need a step of the simulation. A query of a scene of their own is quicker.
    PxScene *scene, *volumes;
    PxMaterial *material;
    Ride ride;
    std::vector<PxControllerManager *> managers;
    std::vector<Character> characters;
    std::vector<PxRigidDynamic *> prop_actors;
    PxCapsuleGeometry capsule;
    float gravity, jump_speed;
    bool has_volumes, ready = true;

    explicit World(const Setup &setup)
        : capsule(setup.radius, 0.5f * setup.height - setup.radius), gravity(setup.gravity),
          jump_speed(setup.jump_speed), has_volumes(setup.volume_count > 0) {
        PxSceneDesc description(physics().getTolerancesScale());
        description.cpuDispatcher = dispatcher = PxDefaultCpuDispatcherCreate(0);
        description.filterShader = PxDefaultSimulationFilterShader;
        scene = physics().createScene(description);
        volumes = physics().createScene(description);
        material = physics().createMaterial(0.5f, 0.5f, 0.0f);
        add_level(setup);
        scene->forceDynamicTreeRebuild(true, true);
        volumes->forceDynamicTreeRebuild(true, true);

        PxCapsuleControllerDesc body;
        body.radius = setup.radius;
        body.height = setup.height - 2 * setup.radius;
        body.stepOffset = setup.step;
        body.slopeLimit = PxCos(setup.max_slope_radians);
        body.contactOffset = CONTACT_OFFSET;
        body.climbingMode = PxCapsuleClimbingMode::eCONSTRAINED;
        body.nonWalkableMode = PxControllerNonWalkableMode::ePREVENT_CLIMBING_AND_FORCE_SLIDING;
        body.material = material;
        if (setup.prop_count > 0) body.behaviorCallback = &ride;
        for (size_t index = 0; ready && index < setup.characters; ++index) {
            // Those who never meet have a manager each, since one scans all its own on every move.
            if (index == 0 || !setup.meet) managers.push_back(PxCreateControllerManager(*scene));
            characters.push_back({managers.back()->createController(body), 0, false});
            ready = characters.back().controller != nullptr;
            if (!ready) break;
            // Nothing needs to find its actor, so the scene's tree need not hold it.
            PxShape *shape;
            characters.back().controller->getActor()->getShapes(&shape, 1);
            shape->setFlag(PxShapeFlag::eSCENE_QUERY_SHAPE, false);
        }
    }

    ~World() {
        for (PxControllerManager *manager : managers) manager->release();
        scene->release();
        volumes->release();
        material->release();
        dispatcher->release();
    }

    void add_level(const Setup &setup) {
        for (size_t index = 0; index < setup.block_count; ++index)
            add(pose_of(setup.blocks[index]), PxBoxGeometry(vector(setup.blocks[index].half)));
        for (size_t index = 0; index < setup.volume_count; ++index) {
            const Block &block = setup.volumes[index];
            const PxBoxGeometry box(vector(block.half));
            volumes->addActor(*PxCreateStatic(physics(), pose_of(block), box, *material));
        }
        for (size_t index = 0; index < setup.prop_count; ++index) {
            const Block &block = setup.props[index];
            const PxBoxGeometry box(vector(block.half));
            prop_actors.push_back(PxCreateKinematic(physics(), pose_of(block), box, *material, 1));
            scene->addActor(*prop_actors.back());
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

    bool senses(const PxController &controller) const {
        const PxExtendedVec3 center = controller.getPosition();
        const PxTransform upright(PxVec3(float(center.x), float(center.y), float(center.z)),
                                  PxQuat(PxHalfPi, PxVec3(0, 0, 1)));
        PxOverlapBufferN<8> touched;
        const PxQueryFilterData all(PxQueryFlag::eSTATIC | PxQueryFlag::eNO_BLOCK);
        return volumes->overlap(capsule, upright, touched, all);
    }

    void tick(const Order *orders, const Block *props, float dt, Moved *moved) {
        const bool has_props = !prop_actors.empty();
        for (size_t index = 0; index < prop_actors.size(); ++index)
            prop_actors[index]->setGlobalPose(pose_of(props[index]));
        if (has_props) {
            scene->sceneQueriesUpdate();
            scene->fetchQueries(true);
        }
        const PxControllerFilters &filters = has_props ? EVERYTHING : LEVEL_ONLY;
        for (size_t index = 0; index < characters.size(); ++index) {
            Character &character = characters[index];
            if (orders[index].jump && character.grounded) character.fall_speed = -jump_speed;
            // It has no ground snap, and finds the ground only by moving down.
            character.fall_speed += gravity * dt;
            const PxVec3 velocity =
                vector(orders[index].velocity) - PxVec3(0, character.fall_speed, 0);
            character.grounded = character.controller->move(velocity * dt, MIN_MOVE, dt, filters)
                                     .isSet(PxControllerCollisionFlag::eCOLLISION_DOWN);
            if (character.grounded) character.fall_speed = 0;
            const PxExtendedVec3 feet = character.controller->getFootPosition();
            moved[index] = {{float(feet.x), float(feet.y) + CONTACT_OFFSET, float(feet.z)},
                            character.grounded,
                            has_volumes && senses(*character.controller)};
        }
    }
};

} // namespace

EXPORT const Peer *physx_peer() { return peer_of<World>(); }
