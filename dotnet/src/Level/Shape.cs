using System;
using System.Numerics;

namespace Traceur;

/// <summary>One shape of a compound.</summary>
/// <param name="Shape">Any shape but a compound.</param>
/// <param name="Pose">Where it is in the compound's space.</param>
public readonly record struct ShapePart(Shape Shape, RigidPose Pose);

/// <summary>A shape, which any number of bodies and hosts share. Each body keeps its share, so it may be disposed of once they are added.</summary>
public sealed unsafe partial class Shape : IDisposable
{
    private readonly ShapeHandle _handle;

    internal Shape(IntPtr shape) => _handle = new(shape);

    internal ShapeHandle Handle => _handle.Live(nameof(Shape));

    /// <summary>A box of this full size, centred on its origin.</summary>
    public static Shape Box(Vec3 size)
    {
        IntPtr shape;
        Native.traceur_shape_box(size, &shape).Check();
        return new(shape);
    }

    /// <summary>A ball.</summary>
    public static Shape Sphere(double radius)
    {
        IntPtr shape;
        Native.traceur_shape_sphere(radius, &shape).Check();
        return new(shape);
    }

    /// <summary>A capsule along Y, centred on its origin. Its height is from tip to tip.</summary>
    public static Shape Capsule(double radius, double height)
    {
        IntPtr shape;
        Native.traceur_shape_capsule(radius, height, &shape).Check();
        return new(shape);
    }

    /// <summary>A cylinder along Y, centred on its origin.</summary>
    public static Shape Cylinder(double radius, double height)
    {
        IntPtr shape;
        Native.traceur_shape_cylinder(radius, height, &shape).Check();
        return new(shape);
    }

    /// <summary>The convex hull of some points.</summary>
    public static Shape Hull(ReadOnlySpan<Vec3> points)
    {
        IntPtr shape;
        fixed (Vec3* first = points.Open())
        {
            Native.traceur_shape_hull(first, (nuint)points.Length, &shape).Check();
        }
        return new(shape);
    }

    /// <summary>The convex hull of some points in single precision.</summary>
    public static Shape Hull(ReadOnlySpan<Vector3> points) => Hull(Widen(points));

    /// <summary>Two-sided triangles, with three indices for each. The arrays are copied.</summary>
    public static Shape Mesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices)
    {
        IntPtr shape;
        fixed (Vec3* firstVertex = vertices.Open())
        fixed (int* firstIndex = indices.Open())
        {
            Native.traceur_shape_mesh(firstVertex, (nuint)vertices.Length, (uint*)firstIndex, (nuint)indices.Length, &shape).Check();
        }
        return new(shape);
    }

    /// <summary>A mesh from vertices in single precision.</summary>
    public static Shape Mesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices) => Mesh(Widen(vertices), indices);

    /// <summary>A grid of heights along Y, centred on its origin in X and Z. The rows go from -Z to +Z, and each from -X to +X.</summary>
    public static Shape Heightfield(ReadOnlySpan<double> heights, int columns, double cellX, double cellZ)
    {
        IntPtr shape;
        fixed (double* first = heights.Open())
        {
            Native.traceur_shape_heightfield(first, (nuint)columns, (nuint)RowsOf(heights.Length, columns), cellX, cellZ, &shape).Check();
        }
        return new(shape);
    }

    /// <summary>One shape of many, which then move as one body. The parts may be disposed of afterward.</summary>
    public static Shape Compound(ReadOnlySpan<ShapePart> parts)
    {
        var given = parts.ToArray();
        var raw = new TraceurPart[given.Length];
        for (var at = 0; at < given.Length; at++)
        {
            var part = Native.NotNull(given[at].Shape, nameof(parts)).Handle;
            raw[at] = new TraceurPart { _pose = given[at].Pose, _shape = part.DangerousGetHandle() }.Sized();
        }
        IntPtr shape;
        fixed (TraceurPart* first = raw)
        {
            // The library checks each handle, so one that another thread frees meanwhile is only an error.
            Native.traceur_shape_compound(first, (nuint)raw.Length, &shape).Check();
        }
        GC.KeepAlive(given);
        return new(shape);
    }

    /// <summary>Frees the shape. Bodies that have it keep it.</summary>
    public void Dispose() => _handle.Dispose();

    internal static int RowsOf(int heights, int columns) => columns > 0 && heights % columns == 0
        ? heights / columns
        : throw new InvalidValueException(Status.Invalid, $"{heights} heights do not make rows of {columns}");

    internal static Vec3[] Widen(ReadOnlySpan<Vector3> points)
    {
        var wide = new Vec3[points.Length];
        for (var at = 0; at < wide.Length; at++)
        {
            wide[at] = points.Open()[at];
        }
        return wide;
    }
}
