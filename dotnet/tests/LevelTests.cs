using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;

namespace Traceur.Tests;

internal static class LevelTests
{
    private const string Floor = "v -9 -9 1\nv 9 -9 1\nv 0 9 1\nf 1 2 3\n";

    public static void ALevelIsReadFromMemoryAndFromTheDisk()
    {
        var options = new LevelOptions { Up = Axis.Z, Scale = 2 };
        var path = Path.Combine(Path.GetTempPath(), $"étage-{Guid.NewGuid()}.obj");
        Throws<BadDataException>(() => Level.Open(path), "étage");
        File.WriteAllText(path, Floor);
        using var opened = Level.Open(path, options);
        File.Delete(path);
        using var read = Level.Read([new("floor.obj", Encoding.UTF8.GetBytes(Floor))], options);
        foreach (var level in new[] { opened, read })
        {
            using var host = new Host(level);
            Near(2, host.Raycast(new(0, 9, 0), new(0, -20, 0))!.Value.Point.Y);
        }
    }

    public static void TheCourseHasStationsAndMovesItsPlatforms()
    {
        using var course = Level.Course();
        using var tuning = course.GetTuning();
        using var host = new Host(course);
        var hero = host.AddCharacter("hero", course.Start!.Value, tuning);
        Run(host, new(hero), 10);
        That(hero.State.IsGrounded && course.TickRate == 60 && course.Lowest < hero.State.Position.Y);
        That(course.Stations.Select(it => it.Name).Distinct().Count() > 10);
        That(host.Read().Motions.ToArray().Any(it => it.Velocity.Y > 0 && it.Pose == host.GetBody(it.Body).Pose));
    }

    public static void AShapeSaysWhatItIsMadeOf()
    {
        Vector3[] corners = [Vector3.Zero, Vector3.UnitX, Vector3.UnitY, Vector3.UnitZ];
        double[] heights = [0, 1, 2, 3, 4, 5];
        using Shape hull = Shape.Hull(corners), mesh = Shape.Mesh(corners, [0, 1, 2, 0, 2, 3]), field = Shape.Heightfield(heights, 3, 1, 2);
        using var pill = Shape.Capsule(0.5, 3);
        Equal((ShapeKind.Hull, 4, 12), (hull.Kind, hull.GetVertices().Length, hull.GetIndices().Length));
        Equal((new Aabb(Vec3.Zero, Vec3.One), 6), (mesh.Bounds, mesh.GetIndices().Length));
        That(field.GetHeights().SequenceEqual(heights) && field is { Columns: 3, CellX: 1, CellZ: 2 });
        That(pill.GetParts().Length == 0 && pill.GetVertices().Length == 0);
        using var both = Shape.Compound([new(hull, RigidPose.Identity), new(pill, new(Vec3.One))]);
        var parts = both.GetParts();
        Equal((2, Vec3.One, 0.5, 3.0), (parts.Length, parts[1].Pose.Position, parts[1].Shape.Radius, parts[1].Shape.Height));
        Array.ForEach(parts, it => it.Shape.Dispose());
    }

    public static void TheMathsAgreesWithSystemNumerics()
    {
        var (a, b, v) = (Quaternion.CreateFromYawPitchRoll(1, 2, 3), Quaternion.CreateFromAxisAngle(Vector3.UnitY, 0.5f), new Vector3(0.1f, 0.2f, 0.3f));
        var turn = a * Quat.FromAxisAngle(new(0, 7, 0), 0.5);
        Near(Vector3.Transform(v, a * b), turn * v);
        Near(Vector3.Cross(v, Vector3.One), Vec3.Cross(v, Vec3.One));
        Near(Vector3.Normalize(v), ((Vec3)v).Normalized());
        Equal((v, a), ((Vector3)(Vec3)v, (Quaternion)(Quat)a));
        var pose = new RigidPose(Vector3.UnitX, b);
        Near(v, pose.ToLocal(pose.ToWorld(v)));
    }
}
