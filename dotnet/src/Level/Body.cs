namespace Traceur;

public partial record struct Body
{
    /// <summary>A body with the defaults, at a position.</summary>
    public static Body At(Vec3 position, Role role = Role.Solid) => At(new RigidPose(position), role);

    /// <summary>A body with the defaults, at a pose.</summary>
    public static Body At(RigidPose pose, Role role = Role.Solid) => new() { Pose = pose, Role = role };
}
