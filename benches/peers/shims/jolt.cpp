// Jolt's CharacterVirtual, moved by ExtendedUpdate.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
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

constexpr ObjectLayer STILL = 0, MOVING = 1;

Quat yawed(const Block &block) { return Quat::sRotation(Vec3::sAxisY(), block.yaw); }

struct TwoLayers final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return 2; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override {
        return BroadPhaseLayer(layer);
    }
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
    TwoLayers layers;
    ObjectVsBroadPhaseLayerFilter broad_filter;
    ObjectLayerPairFilter pair_filter;
    PhysicsSystem system;
    TempAllocatorImpl scratch{1 << 20};
    JobSystemSingleThreaded jobs{64};
    NoCreep listener;
    CharacterVsCharacterCollisionSimple crowd;
    CharacterVirtual::ExtendedUpdateSettings update;
    std::vector<Ref<CharacterVirtual>> characters;
    std::vector<Block> last_props;
    std::vector<BodyID> prop_ids;
    float gravity, jump_speed;
    bool has_volumes, ready = true;

    explicit World(const Setup &setup)
        : last_props(setup.props, setup.props + setup.prop_count), gravity(setup.gravity),
          jump_speed(setup.jump_speed), has_volumes(setup.volume_count > 0) {
        const size_t bodies =
            setup.block_count + setup.prop_count + setup.volume_count + setup.characters + 1;
        system.Init(uint(bodies), 0, 1024, 1024, layers, broad_filter, pair_filter);
        add_level(setup);

        CharacterVirtualSettings settings;
        settings.mShape = new CapsuleShape(0.5f * setup.height - setup.radius, setup.radius);
        settings.mShapeOffset = Vec3(0, 0.5f * setup.height, 0);
        settings.mMaxSlopeAngle = setup.max_slope_radians;
        settings.mCharacterPadding = PADDING;
        settings.mSupportingVolume = Plane(Vec3::sAxisY(), -setup.radius);
        if (setup.meet && setup.inner_bodies) {
            settings.mInnerBodyShape = settings.mShape;
            settings.mInnerBodyLayer = MOVING;
        }
        for (size_t index = 0; index < setup.characters; ++index) {
            settings.mID = CharacterID::sNextCharacterID();
            characters.push_back(
                new CharacterVirtual(&settings, RVec3::sZero(), Quat::sIdentity(), &system));
            if (setup.listener) characters.back()->SetListener(&listener);
            if (setup.meet && !setup.inner_bodies) {
                characters.back()->SetCharacterVsCharacterCollision(&crowd);
                crowd.Add(characters.back());
            }
        }
        system.OptimizeBroadPhase();
        update.mStickToFloorStepDown = Vec3(0, -setup.step, 0);
        update.mWalkStairsStepUp = Vec3(0, setup.step, 0);
        update.mWalkStairsMinStepForward = MIN_STEP_FORWARD;
    }

    void add_level(const Setup &setup) {
        for (size_t index = 0; index < setup.block_count; ++index)
            add_block(setup.blocks[index], STILL, false);
        for (size_t index = 0; index < setup.volume_count; ++index)
            add_block(setup.volumes[index], STILL, true);
        for (const Block &prop : last_props) prop_ids.push_back(add_block(prop, MOVING, false));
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
        add(MeshShapeSettings(vertices, triangles).Create(), Block{}, STILL, false);
    }

    BodyID add_block(const Block &block, ObjectLayer layer, bool is_sensor) {
        const float rounding = min(cDefaultConvexRadius, vector(block.half).ReduceMin());
        return add(BoxShapeSettings(vector(block.half), rounding).Create(), block, layer, is_sensor);
    }

    BodyID add(const ShapeSettings::ShapeResult &shape, const Block &place, ObjectLayer layer,
               bool is_sensor) {
        ready = ready && shape.IsValid();
        if (!ready) return BodyID();
        const EMotionType motion = layer == MOVING ? EMotionType::Kinematic : EMotionType::Static;
        BodyCreationSettings body(shape.Get(), RVec3(vector(place.center)), yawed(place), motion,
                                  layer);
        body.mIsSensor = is_sensor;
        return system.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate);
    }

    void move_props(const Block *props, float dt) {
        for (size_t index = 0; index < prop_ids.size(); ++index) {
            const Block &now = props[index], &last = last_props[index];
            system.GetBodyInterfaceNoLock().SetPositionRotationAndVelocity(
                prop_ids[index], RVec3(vector(now.center)), yawed(now),
                (vector(now.center) - vector(last.center)) / dt,
                Vec3(0, (now.yaw - last.yaw) / dt, 0));
            last_props[index] = now;
        }
        // A step of no time only brings the broad phase up to date.
        system.Update(0, 1, &scratch, &jobs);
    }

    void place(size_t index, const float (&feet)[3]) {
        CharacterVirtual &character = *characters[index];
        // Jolt holds the shape above its position by the padding.
        character.SetPosition(RVec3(vector(feet) - Vec3(0, PADDING, 0)));
        character.SetLinearVelocity(Vec3::sZero());
        character.RefreshContacts({}, {}, {}, {}, scratch);
    }

    void tick(const Order *orders, const Block *props, float dt, Moved *moved) {
        const auto on_ground = CharacterBase::EGroundState::OnGround;
        const bool has_props = !prop_ids.empty();
        if (has_props) move_props(props, dt);
        for (size_t index = 0; index < characters.size(); ++index) {
            CharacterVirtual &character = *characters[index];
            Vec3 velocity = vector(orders[index].velocity);
            listener.walking = has_props || !velocity.IsNearZero();
            if (character.GetGroundState() != on_ground) {
                velocity.SetY(character.GetLinearVelocity().GetY() - gravity * dt);
            } else if (has_props) {
                velocity += character.GetGroundVelocity();
                if (orders[index].jump) velocity += Vec3(0, jump_speed, 0);
            }
            character.SetLinearVelocity(velocity);
            character.ExtendedUpdate(dt, Vec3(0, -gravity, 0), update, {}, {}, {}, {}, scratch);
            bool sensed = false;
            if (has_volumes)
                for (const auto &contact : character.GetActiveContacts())
                    sensed |= contact.mIsSensorB && contact.mDistance <= 0;
            const Vec3 feet = Vec3(character.GetPosition());
            moved[index] = {{feet.GetX(), feet.GetY() + PADDING, feet.GetZ()},
                            character.GetGroundState() == on_ground,
                            sensed};
        }
    }
};

} // namespace

EXPORT const Peer *jolt_peer() {
    if (Factory::sInstance == nullptr) {
        RegisterDefaultAllocator();
        Factory::sInstance = new Factory();
        RegisterTypes();
    }
    return peer_of<World>();
}
