using System;

namespace Traceur;

public sealed unsafe partial class Shape
{
    /// <summary>What it is.</summary>
    public ShapeKind Kind => Info._kind;

    /// <summary>Its bounds in its own space.</summary>
    public Aabb Bounds => Info._bounds;

    /// <summary>A box's full size, or zero.</summary>
    public Vec3 Size => Info._extent;

    /// <summary>The radius of a sphere, a capsule or a cylinder, or 0.</summary>
    public double Radius => Info._radius;

    /// <summary>The full height of a capsule or a cylinder, or 0.</summary>
    public double Height => Info._height;

    /// <summary>How many samples are in a row of a heightfield, or 0.</summary>
    public int Columns => (int)Info._columns;

    /// <summary>A heightfield's spacing in X, or 0.</summary>
    public double CellX => Info._cell_x;

    /// <summary>A heightfield's spacing in Z, or 0.</summary>
    public double CellZ => Info._cell_z;

    private TraceurShapeInfo Info
    {
        get
        {
            var info = default(TraceurShapeInfo).Sized();
            Native.traceur_shape_info(Handle, &info).Check();
            return info;
        }
    }

    /// <summary>A copy of the corners of a hull or a mesh.</summary>
    public Vec3[] GetVertices() => Copy(it => new ReadOnlySpan<Vec3>(it._vertices, checked((int)it._vertex_count)).ToArray());

    /// <summary>A copy of its triangles, with three indices for each.</summary>
    public int[] GetIndices() => Copy(it => new ReadOnlySpan<int>(it._indices, checked((int)it._index_count)).ToArray());

    /// <summary>A copy of a heightfield's samples, row after row.</summary>
    public double[] GetHeights() => Copy(it => new ReadOnlySpan<double>(it._heights, checked((int)(it._columns * it._rows))).ToArray());

    /// <summary>A compound's parts, each with a shape for the caller to dispose of. Any other shape has none.</summary>
    public ShapePart[] GetParts()
    {
        var parts = Native.List((first, room, count) => Native.traceur_shape_parts(Handle, first, room, count), default(TraceurPart).Sized());
        return Array.ConvertAll(parts, it => new ShapePart(new(it._shape), it._pose));
    }

    /// <summary>The arrays are the library's, so the shape is kept from being freed while they are read.</summary>
    private T[] Copy<T>(Func<TraceurShapeInfo, T[]> read)
    {
        var isHeld = false;
        try
        {
            _handle.DangerousAddRef(ref isHeld);
            return read(Info);
        }
        finally
        {
            if (isHeld)
            {
                _handle.DangerousRelease();
            }
        }
    }
}
