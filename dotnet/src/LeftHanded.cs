using System;

namespace Traceur;

/// <summary>
/// Converts between Traceur's right-handed space and a left-handed one with Y up and Z forward, such as Unity's, by negating X.
/// Each <c>Mirror</c> serves both ways. Left and right keep their meaning, so what is given as right, up and ahead needs none.
/// </summary>
public static partial class LeftHanded
{
    /// <summary>About Y. It takes a mirrored door's hinge back to the door's own -X side.</summary>
    private static readonly Quat HalfTurn = new(0, 1, 0, 0);

    /// <summary>Mirrors a point, a direction or a velocity.</summary>
    public static Vec3 Mirror(Vec3 value) => new(-value.X, value.Y, value.Z);

    /// <summary>Mirrors an angular velocity or a torque.</summary>
    public static Vec3 MirrorSpin(Vec3 value) => -Mirror(value);

    /// <summary>Mirrors a rotation.</summary>
    public static Quat Mirror(Quat value) => new(value.X, -value.Y, -value.Z, value.W);

    /// <summary>Mirrors a box.</summary>
    public static Aabb Mirror(Aabb value) => new(value.Min with { X = -value.Max.X }, value.Max with { X = -value.Min.X });

    /// <summary>Mirrors the pose of a body. In both spaces a door is hinged on its own -X, and a ladder or a seat faces its own +Z.</summary>
    public static RigidPose Mirror(RigidPose value, Role role = Role.Solid) =>
        new(Mirror(value.Position), role == Role.Door ? Mirror(value.Rotation) * HalfTurn : Mirror(value.Rotation));

    /// <summary>Mirrors a body's pose, conveyor and spin. Mirror its shape with the same role.</summary>
    public static Body Mirror(in Body value) => value with
    {
        Pose = Mirror(value.Pose, value.Role),
        Conveyor = MirrorWithin(value.Conveyor, value.Role),
        Spin = -MirrorWithin(value.Spin, value.Role),
    };

    /// <summary>Mirrors the motion of a body that has this role.</summary>
    public static BodyMotion Mirror(in BodyMotion value, Role role) =>
        value with { _pose = Mirror(value.Pose, role), _velocity = Mirror(value.Velocity) };

    /// <summary>Mirrors a spot in the world, or on a body that has this role.</summary>
    public static Spot Mirror(Spot value, Role role = Role.Solid) =>
        value with { Point = MirrorWithin(value.Point, value.Body.HasValue ? role : Role.Solid) };

    /// <summary>Mirrors a layer.</summary>
    public static Layer Mirror(in Layer value) => value with { Vector = Mirror(value.Vector), Via = value.Via is { } via ? Mirror(via) : null };

    /// <summary>A copy with its spot mirrored, and its launch if a touch starts it. <paramref name="role"/> is that of the bodies that it uses.</summary>
    public static MoveData Mirror(MoveData value, Role role = Role.Solid)
    {
        var copy = Native.NotNull(value, nameof(value)).Copy();
        copy.Spot = MirrorWithin(copy.Spot, role);
        if (copy is { Touch: not null, Launch: { } launch })
        {
            copy.Launch = MirrorWithin(launch, role);
        }
        return copy;
    }

    /// <summary>Mirrors a bone's placement.</summary>
    public static Placement Mirror(in Placement value) => new(Mirror(value.Translation), Mirror(value.Rotation), value.Scale);

    /// <summary>Mirrors a bone at rest.</summary>
    public static Bone Mirror(in Bone value) => value with { Rest = Mirror(value.Rest) };

    /// <summary>Mirrors a pose, or a clip's frames, in place.</summary>
    public static void MirrorAll(Span<Placement> values)
    {
        foreach (ref var value in values)
        {
            value = Mirror(value);
        }
    }

    /// <summary>Mirrors points in place.</summary>
    public static void MirrorAll(Span<Vec3> values)
    {
        foreach (ref var value in values)
        {
            value = Mirror(value);
        }
    }

    /// <summary>In a body's own space. A door's is also turned by half, which leaves Z negated in place of X.</summary>
    private static Vec3 MirrorWithin(Vec3 value, Role role) => role == Role.Door ? value with { Z = -value.Z } : Mirror(value);
}
