using System;
using System.Numerics;

namespace Traceur;

public partial record struct Quat
{
    /// <summary>From its components.</summary>
    public Quat(double x, double y, double z, double w) => (_x, _y, _z, _w) = (x, y, z, w);

    /// <summary>No rotation.</summary>
    public static Quat Identity => new(0, 0, 0, 1);

    /// <summary>Widens a quaternion, which loses nothing.</summary>
    public static implicit operator Quat(Quaternion value) => new(value.X, value.Y, value.Z, value.W);

    /// <summary>Rounds to single precision.</summary>
    public static explicit operator Quaternion(Quat value) => value.ToQuaternion();

    /// <summary>The rotation by <paramref name="b"/> and then by <paramref name="a"/>.</summary>
    public static Quat operator *(Quat a, Quat b)
    {
        var (x, y, z) = (b.Vector * a._w) + (a.Vector * b._w) + Vec3.Cross(a.Vector, b.Vector);
        return new(x, y, z, (a._w * b._w) - Vec3.Dot(a.Vector, b.Vector));
    }

    /// <summary>Turns a vector by a rotation of unit length.</summary>
    public static Vec3 operator *(Quat rotation, Vec3 vector)
    {
        var twice = 2 * Vec3.Cross(rotation.Vector, vector);
        return vector + (twice * rotation._w) + Vec3.Cross(rotation.Vector, twice);
    }

    private readonly Vec3 Vector => new(_x, _y, _z);

    /// <summary>A turn about an axis. It uses the runtime's sine, whose last bit may differ between platforms.</summary>
    public static Quat FromAxisAngle(Vec3 axis, double radians)
    {
        var (x, y, z) = axis.Normalized() * Math.Sin(radians / 2);
        return new(x, y, z, Math.Cos(radians / 2));
    }

    /// <summary>The opposite of a rotation of unit length.</summary>
    public readonly Quat Inverse() => new(-_x, -_y, -_z, _w);

    /// <summary>Rounds to single precision.</summary>
    public readonly Quaternion ToQuaternion() => new((float)_x, (float)_y, (float)_z, (float)_w);

    /// <inheritdoc/>
    public override readonly string ToString() => FormattableString.Invariant($"({_x}, {_y}, {_z}, {_w})");
}
