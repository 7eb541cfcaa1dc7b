using System.Linq;

namespace Traceur.Tests;

/// <summary>What the tests stand on.</summary>
internal static class Yard
{
    internal const double Tick = 1.0 / 60;

    internal static Host Flat(out Character hero, Tuning? tuning = null)
    {
        var host = new Host();
        AddBox(host, "floor", new(200, 1, 200), Body.At(new Vec3(0, -0.5, 0)));
        hero = host.AddCharacter("hero", Vec3.Zero, tuning);
        return host;
    }

    internal static void AddBox(Host host, Key key, Vec3 size, Body body)
    {
        using var box = Shape.Box(size);
        host.AddBody(key, box, body);
    }

    internal static void Run(Host host, CharacterInput input, int steps)
    {
        for (var step = 0; step < steps; step++)
        {
            host.Step(Tick, input);
        }
    }

    /// <summary>A humanoid that faces +Z, with its left toward this sign of X.</summary>
    internal static Bone[] Skeleton(double left = 1)
    {
        Bone[] Side(string side, double x, int first) =>
        [
            new($"thigh.{side}", 1, new(new(0.1 * x, 0, 0))),
            new($"shin.{side}", first, new(new(0, -0.44, 0.01))),
            new($"foot.{side}", first + 1, new(new(0, -0.43, -0.01))),
            new($"upper_arm.{side}", 2, new(new(0.2 * x, 0.3, 0))),
            new($"forearm.{side}", first + 3, new(new(0.28 * x, 0, -0.01))),
            new($"hand.{side}", first + 4, new(new(0.26 * x, 0, 0.01))),
        ];
        Bone[] trunk =
        [
            new("root", -1, new(Vec3.Zero)),
            new("hips", 0, new(new(0, 0.95, 0))),
            new("spine", 1, new(new(0, 0.2, 0))),
            new("head", 2, new(new(0, 0.45, 0))),
        ];
        return trunk.Concat(Side("L", left, 4)).Concat(Side("R", -left, 10)).ToArray();
    }

    internal static RigidPose InWorld(Bone[] bones, Placement[] pose, int bone)
    {
        var parent = bones[bone].Parent < 0 ? RigidPose.Identity : InWorld(bones, pose, bones[bone].Parent);
        return new(parent.ToWorld(pose[bone].Translation), parent.Rotation * pose[bone].Rotation);
    }
}
