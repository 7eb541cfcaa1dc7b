using System;
using System.Collections.Generic;
using System.Numerics;

namespace Traceur;

public static partial class LeftHanded
{
    /// <summary>A mesh from left-handed vertices, for a body that has this role.</summary>
    public static Shape Mesh(ReadOnlySpan<Vector3> vertices, ReadOnlySpan<int> indices, Role role = Role.Solid) =>
        Shape.Mesh(MirrorWithin(Shape.Widen(vertices), role), indices);

    /// <summary>A hull from left-handed points, for a body that has this role.</summary>
    public static Shape Hull(ReadOnlySpan<Vector3> points, Role role = Role.Solid) => Shape.Hull(MirrorWithin(Shape.Widen(points), role));

    /// <summary>
    /// A heightfield, centred on its origin, whose rows go from -Z to +Z and each from -X to +X in left-handed space.
    /// There, each cell is split from its least corner to its greatest.
    /// </summary>
    public static Shape Heightfield(ReadOnlySpan<double> heights, int columns, double cellX, double cellZ)
    {
        var mirrored = heights.ToArray();
        for (var row = Shape.RowsOf(heights.Length, columns) - 1; row >= 0; row--)
        {
            Array.Reverse(mirrored, row * columns, columns);
        }
        return Shape.Heightfield(mirrored, columns, cellX, cellZ);
    }

    /// <summary>
    /// A shape's exact mirror image, for a body that has this role, and for the caller to dispose of.
    /// That of a heightfield is a compound of one that is turned, so that its cells are split the same way.
    /// </summary>
    public static Shape Mirror(Shape shape, Role role = Role.Solid)
    {
        if (Native.NotNull(shape, nameof(shape)).Kind is not (ShapeKind.Compound or ShapeKind.Heightfield))
        {
            return MirrorOne(shape, role).Shape;
        }
        var parts = shape.GetParts();
        var mirrored = new List<ShapePart>();
        try
        {
            foreach (var (part, pose) in parts.Length > 0 ? parts : [new(shape, RigidPose.Identity)])
            {
                var (image, turn) = MirrorOne(part, role);
                var (x, y, z) = -MirrorWithin(new Vec3(pose.Rotation.X, pose.Rotation.Y, pose.Rotation.Z), role);
                mirrored.Add(new(image, new(MirrorWithin(pose.Position, role), new Quat(x, y, z, pose.Rotation.W) * turn)));
            }
            return Shape.Compound(mirrored.ToArray());
        }
        finally
        {
            Array.ForEach(parts, it => it.Shape.Dispose());
            mirrored.ForEach(it => it.Shape.Dispose());
        }
    }

    /// <summary>A shape that is the mirror image once it is turned so.</summary>
    private static (Shape Shape, Quat Turn) MirrorOne(Shape shape, Role role) => shape.Kind switch
    {
        ShapeKind.Box => (Shape.Box(shape.Size), Quat.Identity),
        ShapeKind.Sphere => (Shape.Sphere(shape.Radius), Quat.Identity),
        ShapeKind.Capsule => (Shape.Capsule(shape.Radius, shape.Height), Quat.Identity),
        ShapeKind.Cylinder => (Shape.Cylinder(shape.Radius, shape.Height), Quat.Identity),
        ShapeKind.Hull => (Shape.Hull(MirrorWithin(shape.GetVertices(), role)), Quat.Identity),
        ShapeKind.Mesh => (Shape.Mesh(MirrorWithin(shape.GetVertices(), role), shape.GetIndices()), Quat.Identity),
        ShapeKind.Heightfield => (Transposed(shape), new Quat(0, Math.Sqrt(0.5) * (role == Role.Door ? 1 : -1), 0, Math.Sqrt(0.5))),
        var kind => throw new NotSupportedException($"A {kind} cannot be mirrored."),
    };

    private static Shape Transposed(Shape heightfield)
    {
        var (heights, columns) = (heightfield.GetHeights(), heightfield.Columns);
        var (transposed, rows) = (new double[heights.Length], heights.Length / columns);
        for (var at = 0; at < heights.Length; at++)
        {
            transposed[(at % columns * rows) + (at / columns)] = heights[at];
        }
        return Shape.Heightfield(transposed, rows, heightfield.CellZ, heightfield.CellX);
    }

    private static Vec3[] MirrorWithin(Vec3[] points, Role role) => Array.ConvertAll(points, it => MirrorWithin(it, role));
}
