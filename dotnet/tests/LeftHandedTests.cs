using System.Linq;
using System.Numerics;
using static Traceur.LeftHanded;

namespace Traceur.Tests;

/// <summary>What the course lacks. Wanted values are left-handed: facing +Z, the right is +X.</summary>
internal static class LeftHandedTests
{
    private static readonly Quat Askew = Quat.FromAxisAngle(new(1, 2, 3), 0.4);

    public static void RotationsAndBoxesCommuteWithTheMirror()
    {
        var point = new Vec3(1, 2, 4);
        Near(Mirror(Askew * point), Mirror(Askew) * Mirror(point));
        Near(Mirror(Vec3.Cross(Vec3.One, point)), Vec3.Cross(MirrorSpin(Vec3.One), Mirror(point)));
        Equal(new Aabb(new(-3, 1, 1), new(-1, 4, 5)), Mirror(new Aabb(Vec3.One, new(3, 4, 5))));
        foreach (var role in new[] { Role.Solid, Role.Door })
        {
            var body = Body.At(new RigidPose(Vec3.One, Askew), role) with { Conveyor = point, Spin = point };
            var image = Mirror(body);
            Near(Mirror(body.Pose.ToWorld(point)), image.Pose.ToWorld(Mirror(Spot.On(1, point), role).Point));
            Near(Mirror(Askew * point), image.Pose.Rotation * image.Conveyor);
            Near(MirrorSpin(Askew * point), image.Pose.Rotation * image.Spin);
        }
    }

    public static void EachKindOfShapeIsMirroredExactly()
    {
        double[] heights = [0, 1, 0.2, 0.9, 0, 0.7];
        Vector3[] corners = [new(-2, 0, -1), new(1, 0.5f, -2), new(0.5f, 1, 2), new(0, -1, 0)];
        using Shape field = Shape.Heightfield(heights, 3, 2, 3), hull = Shape.Hull(corners), mesh = Shape.Mesh(corners, [0, 1, 2]);
        using var compound = Shape.Compound([new(field, new(new(0.3, 0, 0.2), Askew)), new(hull, new(Vec3.UnitX, Askew))]);
        foreach (var role in new[] { Role.Solid, Role.Door })
        {
            foreach (var shape in new[] { field, hull, mesh, compound })
            {
                using var image = Mirror(shape, role);
                LooksMirrored(shape, image, role);
            }
            using Shape leftHull = Hull(corners, role), leftMesh = Mesh(corners, [0, 1, 2], role);
            LooksMirrored(hull, leftHull, role);
            LooksMirrored(mesh, leftMesh, role);
        }
    }

    public static void AHeightfieldKeepsItsSamplesAndIsSplitAsItSays()
    {
        using var host = new Host();
        using var field = Heightfield([1, 0, 0, 3], 2, 2, 2);
        host.AddBody(1, field, Body.At(Vec3.Zero));
        double At(double x, double z) => host.Raycast(Mirror(new Vec3(x, 9, z)), new(0, -20, 0))!.Value.Point.Y;
        Near(2, At(0, 0));
        Near(2.5, At(0.5, 0.5));
        Near(1, At(0.5, -0.5));
    }

    public static void AMovesPathGoesRightAndItsSpotAndLaunchFollowTheBody()
    {
        using var tuning = new Tuning();
        var dodge = tuning.AddMove(Mirror(new MoveData("dodge") { Path = new Vec3[] { new(2, 0, 1) }, Duration = 0.3, EndsIn = "stop" }));
        var go = tuning.AddMove(Mirror(new MoveData("go") { Probe = MoveProbe.Target, Spot = new(1, 0.5, 0), Duration = 0.3, EndsIn = "stop" }));
        tuning.AddMove(Mirror(new MoveData("pad") { Touch = 5, Launch = new Vec3(3, 9, 0) }));
        using var host = Flat(out var hero, tuning);
        host.Step(Tick);
        hero.Face(Vec3.UnitZ);
        hero.Request(dodge);
        Run(host, new(hero), 40);
        Near(new Vec3(2, 0, 1), Mirror(hero.State).Position, Slack);
        hero.Request(go, Mirror(Spot.On("floor", new(3, 0, 3))));
        Run(host, new(hero), 40);
        Near(new Vec3(4, 0, 3), Mirror(hero.State).Position, Slack);
        hero.AddLayer("", Mirror(Layer.Lunge(Vec3.UnitX, 0.2)));
        Run(host, new(hero), 40);
        Near(new Vec3(5, 0, 3), Mirror(hero.State).Position, Slack);
        host.SetBody("floor", host.GetBody("floor") with { Tag = 5 });
        Run(host, new(hero), 4);
        Near(3, Mirror(hero.State).Velocity.X, Slack);
    }

    public static void ALeftHandedSkeletonKeepsItsLeftOnTheLeft()
    {
        var bones = Skeleton(left: -1);
        using var rig = new Rig(bones.Select(it => Mirror(it)).ToArray());
        using var host = Flat(out var hero);
        hero.SetRig(rig);
        hero.SetFigure(true);
        hero.Teleport(Mirror(new Vec3(5, 0, 0)));
        hero.Face(Mirror(Vec3.UnitX));
        Run(host, new(hero), 60);
        var pose = new Placement[bones.Length];
        hero.GetPose(pose);
        MirrorAll(pose);
        // Facing +X, the left is +Z.
        var (foot, ankle) = (InWorld(bones, pose, 6), Mirror(hero.GetFigure()).LeftLeg.Ankle);
        That(ankle.Z > 0 && foot.Position.Z > 0, foot);
        Near(ankle, foot.Position, Slack);
        Near(Vec3.UnitX, InWorld(bones, pose, 1).Rotation * Vec3.UnitZ, Slack);
    }

    private static void LooksMirrored(Shape shape, Shape image, Role role)
    {
        using Host plain = new(), mirrored = new();
        var pose = new RigidPose(new(0.1, 0, 0), Askew);
        plain.AddBody(1, shape, Body.At(pose));
        mirrored.AddBody(1, image, Body.At(Mirror(pose, role)));
        var (random, hits) = (new Random(2), 0);
        for (var ray = 0; ray < 200; ray++)
        {
            var from = new Vec3((4 * random.NextDouble()) - 2, 9, (4 * random.NextDouble()) - 2);
            var hit = plain.Raycast(from, new(0, -20, 0));
            Near(hit?.Fraction ?? 1, mirrored.Raycast(Mirror(from), new(0, -20, 0))?.Fraction ?? 1);
            hits += hit.HasValue ? 1 : 0;
        }
        That(hits > 20, hits);
    }
}
