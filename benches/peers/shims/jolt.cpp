// Jolt's CharacterVirtual, moved by ExtendedUpdate.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <vector>

#include "peer.h"

using namespace JPH;

namespace {

constexpr float PADDING = 0.02f;
constexpr float MIN_STEP_FORWARD = 0.1f;

Vec3 vector(const float (&v)[3]) { return Vec3(v[0], v[1], v[2]); }

struct OneLayer final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return 1; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override { return BroadPhaseLayer(0); }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char *GetBroadPhaseLayerName(BroadPhaseLayer) const override { return "level"; }
#endif
};

// Keeps a character that is not walking from creeping down a walkable slope.
struct NoCreep final : CharacterContactListener {
    bool walking = false;

    void OnContactSolve(const CharacterVirtual *character, const BodyID &, const SubShapeID &,
                        RVec3Arg, Vec3Arg normal, Vec3Arg, const PhysicsMaterial *, Vec3Arg,
                        Vec3 &velocity) override {
        if (!walking && !character->IsSlopeTooSteep(normal)) velocity = Vec3::sZero();
    }
};

struct World {
    OneLayer layers;
    ObjectVsBroadPhaseLayerFilter broad_filter;
    ObjectLayerPairFilter pair_filter;
    PhysicsSystem system;
    TempAllocatorImpl scratch{1 << 20};
    NoCreep listener;
    CharacterVirtual::ExtendedUpdateSettings update;
    std::vector<Ref<CharacterVirtual>> characters;
    float gravity;
    bool ready = true;

    explicit World(const Setup &setup) : gravity(setup.gravity) {
        system.Init(uint(setup.block_count) + 1, 0, 1024, 1024, layers, broad_filter, pair_filter);
        add_level(setup);
        system.OptimizeBroadPhase();

        CharacterVirtualSettings settings;
        settings.mShape = new CapsuleShape(0.5f * setup.height - setup.radius, setup.radius);
        settings.mShapeOffset = Vec3(0, 0.5f * setup.height, 0);
        settings.mMaxSlopeAngle = setup.max_slope_radians;
        settings.mCharacterPadding = PADDING;
        settings.mSupportingVolume = Plane(Vec3::sAxisY(), -setup.radius);
        for (size_t index = 0; index < setup.characters; ++index) {
            characters.push_back(
                new CharacterVirtual(&settings, RVec3::sZero(), Quat::sIdentity(), &system));
            characters.back()->SetListener(&listener);
        }
        update.mStickToFloorStepDown = Vec3(0, -setup.step, 0);
        update.mWalkStairsStepUp = Vec3(0, setup.step, 0);
        update.mWalkStairsMinStepForward = MIN_STEP_FORWARD;
    }

    void add_level(const Setup &setup) {
        for (size_t index = 0; index < setup.block_count; ++index) {
            const Block &block = setup.blocks[index];
            const float rounding = min(cDefaultConvexRadius, vector(block.half).ReduceMin());
            add(BoxShapeSettings(vector(block.half), rounding).Create(), vector(block.center),
                Quat::sRotation(Vec3::sAxisY(), block.yaw));
        }
        if (setup.triangle_count == 0) return;
        VertexList vertices;
        IndexedTriangleList triangles;
        for (size_t index = 0; index < setup.vertex_count; ++index) {
            const auto &v = setup.vertices[index];
            vertices.push_back(Float3(v[0], v[1], v[2]));
        }
        for (size_t index = 0; index < setup.triangle_count; ++index) {
            const auto &t = setup.triangles[index];
            triangles.push_back(IndexedTriangle(t[0], t[1], t[2], 0));
        }
        add(MeshShapeSettings(vertices, triangles).Create(), Vec3::sZero(), Quat::sIdentity());
    }

    void add(const ShapeSettings::ShapeResult &shape, Vec3 position, Quat rotation) {
        ready = ready && shape.IsValid();
        if (!ready) return;
        BodyCreationSettings body(shape.Get(), RVec3(position), rotation, EMotionType::Static, 0);
        system.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate);
    }

    void place(size_t index, const float (&feet)[3]) {
        CharacterVirtual &character = *characters[index];
        // Jolt holds the shape above its position by the padding.
        character.SetPosition(RVec3(vector(feet) - Vec3(0, PADDING, 0)));
        character.SetLinearVelocity(Vec3::sZero());
        character.RefreshContacts({}, {}, {}, {}, scratch);
    }

    void tick(const float (*velocities)[3], float dt, Moved *moved) {
        const auto on_ground = CharacterBase::EGroundState::OnGround;
        for (size_t index = 0; index < characters.size(); ++index) {
            CharacterVirtual &character = *characters[index];
            Vec3 velocity = vector(velocities[index]);
            listener.walking = !velocity.IsNearZero();
            if (character.GetGroundState() != on_ground)
                velocity.SetY(character.GetLinearVelocity().GetY() - gravity * dt);
            character.SetLinearVelocity(velocity);
            character.ExtendedUpdate(dt, Vec3(0, -gravity, 0), update, {}, {}, {}, {}, scratch);
            const Vec3 feet = Vec3(character.GetPosition());
            moved[index] = {{feet.GetX(), feet.GetY() + PADDING, feet.GetZ()},
                            character.GetGroundState() == on_ground};
        }
    }
};

} // namespace

extern "C" const Peer *jolt_peer() {
    if (Factory::sInstance == nullptr) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory();
        RegisterTypes();
    }
    return peer_of<World>();
}
