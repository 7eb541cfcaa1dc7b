using System;
using System.Numerics;

namespace Traceur;

public partial record struct Vec3
{
    /// <summary>From its coordinates.</summary>
    public Vec3(double x, double y, double z) => (_x, _y, _z) = (x, y, z);

    /// <summary>The origin, or no direction.</summary>
    public static Vec3 Zero => default;

    /// <summary>One along each axis.</summary>
    public static Vec3 One => new(1, 1, 1);

    /// <summary>One along X.</summary>
    public static Vec3 UnitX => new(1, 0, 0);

    /// <summary>One along Y.</summary>
    public static Vec3 UnitY => new(0, 1, 0);

    /// <summary>One along Z.</summary>
    public static Vec3 UnitZ => new(0, 0, 1);

    /// <summary>Widens a vector, which loses nothing.</summary>
    public static implicit operator Vec3(Vector3 value) => new(value.X, value.Y, value.Z);

    /// <summary>Rounds to single precision.</summary>
    public static explicit operator Vector3(Vec3 value) => value.ToVector3();

    /// <summary>The sum.</summary>
    public static Vec3 operator +(Vec3 a, Vec3 b) => new(a._x + b._x, a._y + b._y, a._z + b._z);

    /// <summary>The difference.</summary>
    public static Vec3 operator -(Vec3 a, Vec3 b) => new(a._x - b._x, a._y - b._y, a._z - b._z);

    /// <summary>The opposite.</summary>
    public static Vec3 operator -(Vec3 a) => new(-a._x, -a._y, -a._z);

    /// <summary>Scales a vector.</summary>
    public static Vec3 operator *(Vec3 a, double by) => new(a._x * by, a._y * by, a._z * by);

    /// <summary>Scales a vector.</summary>
    public static Vec3 operator *(double by, Vec3 a) => a * by;

    /// <summary>Divides a vector.</summary>
    public static Vec3 operator /(Vec3 a, double by) => new(a._x / by, a._y / by, a._z / by);

    /// <summary>The dot product.</summary>
    public static double Dot(Vec3 a, Vec3 b) => (a._x * b._x) + (a._y * b._y) + (a._z * b._z);

    /// <summary>The cross product.</summary>
    public static Vec3 Cross(Vec3 a, Vec3 b) =>
        new((a._y * b._z) - (a._z * b._y), (a._z * b._x) - (a._x * b._z), (a._x * b._y) - (a._y * b._x));

    /// <summary>How far apart two points are.</summary>
    public static double Distance(Vec3 a, Vec3 b) => (a - b).Length();

    /// <summary>Its length.</summary>
    public readonly double Length() => Math.Sqrt(Dot(this, this));

    /// <summary>The same direction with a length of 1. Zero stays zero.</summary>
    public readonly Vec3 Normalized() => Length() is var length and not 0 ? this / length : this;

    /// <summary>Rounds to single precision.</summary>
    public readonly Vector3 ToVector3() => new((float)_x, (float)_y, (float)_z);

    /// <summary>Gives its coordinates.</summary>
    public readonly void Deconstruct(out double x, out double y, out double z) => (x, y, z) = (_x, _y, _z);

    /// <inheritdoc/>
    public override readonly string ToString() => FormattableString.Invariant($"({_x}, {_y}, {_z})");
}
