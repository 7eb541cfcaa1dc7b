namespace Traceur;

public partial record struct RigidPose
{
    /// <summary>At a position, and not turned.</summary>
    public RigidPose(Vec3 position) : this(position, Quat.Identity) { }

    /// <summary>At a position, and turned.</summary>
    public RigidPose(Vec3 position, Quat rotation) => (_position, _rotation) = (position, rotation);

    /// <summary>At the origin, and not turned.</summary>
    public static RigidPose Identity => new(Vec3.Zero);

    /// <summary>Takes a point from its own space to the world.</summary>
    public readonly Vec3 ToWorld(Vec3 point) => _position + (_rotation * point);

    /// <summary>Takes a point from the world to its own space.</summary>
    public readonly Vec3 ToLocal(Vec3 point) => _rotation.Inverse() * (point - _position);
}

public partial record struct Aabb
{
    /// <summary>Between two corners.</summary>
    public Aabb(Vec3 min, Vec3 max) => (_min, _max) = (min, max);
}

public partial record struct Capsule
{
    /// <summary>Between the centres of its ends.</summary>
    public Capsule(Vec3 start, Vec3 end, double radius) => (_start, _end, _radius) = (start, end, radius);
}

public partial record struct Placement
{
    /// <summary>At a translation, neither turned nor scaled.</summary>
    public Placement(Vec3 translation) : this(translation, Quat.Identity, Vec3.One) { }

    /// <summary>From its three parts.</summary>
    public Placement(Vec3 translation, Quat rotation, Vec3 scale) => (_translation, _rotation, _scale) = (translation, rotation, scale);
}

public partial record struct Spot
{
    /// <summary>The body in whose space the point is, or null for the world.</summary>
    public Key? Body
    {
        readonly get => _is_on_body != 0 ? _body : default(Key?);
        set => (_is_on_body, _body) = (value.HasValue ? 1u : 0u, value.GetValueOrDefault());
    }

    /// <summary>A point in the world.</summary>
    public static Spot At(Vec3 point) => new() { Point = point };

    /// <summary>A point in a body's space, which moves with it.</summary>
    public static Spot On(Key body, Vec3 point) => new() { Body = body, Point = point };
}
