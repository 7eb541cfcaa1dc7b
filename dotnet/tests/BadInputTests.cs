using System.Linq;

namespace Traceur.Tests;

internal static class BadInputTests
{
    public static void BadInputThrowsTheLibrarysMessageAndChangesNothing()
    {
        using var host = Flat(out var hero);
        using var box = Shape.Box(Vec3.One);
        host.Step(Tick);
        using var before = host.Save();
        var nan = new Vec3(double.NaN, 0, 0);
        Throws<InvalidValueException>(() => host.Step(Tick, [new(hero, Vec3.UnitX), new(hero, nan)]), "inputs[1]");
        Throws<InvalidValueException>(() => host.Step(0), "dt");
        Throws<InvalidValueException>(() => host.Read(2), "alpha");
        Throws<InvalidValueException>(() => hero.Teleport(nan));
        Throws<InvalidValueException>(() => host.AddBody(1, box, default));
        Throws<InvalidValueException>(() => host.AddBody(1, box, Body.At(Vec3.Zero, (Role)99)), "role");
        Throws<UnknownKeyException>(() => host.Step(Tick, new CharacterInput(404)), "404");
        Throws<UnknownKeyException>(() => host.GetCharacter(405), "405");
        Throws<UnknownKeyException>(() => host.GetBody(406), "406");
        Throws<DuplicateKeyException>(() => host.AddCharacter(hero, Vec3.One));
        Throws<UnknownNameException>(() => hero.SetDial("wälk.speed", 1), "wälk.speed");
        Throws<CapacityException>(() => hero.Modify("", Enumerable.Repeat(Modifier.Pace(2), 17).ToArray()));
        Throws<BadDataException>(() => hero.RestoreState([1, 2, 3]));
        Throws<BadDataException>(() => Save.FromBytes([]));
        Throws<NotReadyException>(() => hero.GetView(), "camera");
        Throws<ArgumentException>(() => hero.SetDial("walk.speed\0", 1), "zero");
        Throws<ArgumentNullException>(() => hero.SetDial(null!, 1));
        Throws<ArgumentNullException>(() => host.AddBody(1, null!, Body.At(Vec3.Zero)));
        Throws<TraceurException>(() => hero.Modify("", default(Modifier)), "dial");
        Throws<InvalidOperationException>(() => default(Character).Stun(1));
        using var after = host.Save();
        That(before.ToBytes().SequenceEqual(after.ToBytes()));
        Equal(1, host.GetBodyKeys().Length);
        host.Step(Tick);
        Equal(0, hero.State.Velocity.X);
    }

    public static void NoLengthReachesBeyondItsArray()
    {
        foreach (var columns in new[] { -1, 0, 3, int.MaxValue })
        {
            Throws<InvalidValueException>(() => Shape.Heightfield(new double[4], columns, 1, 1), "rows");
        }
        Throws<InvalidValueException>(() => Shape.Mesh([Vec3.Zero, Vec3.UnitX, Vec3.UnitZ], [0, 1, -1]));
        Throws<InvalidValueException>(() => new Rig(Skeleton(), ["thigh.L"]).Dispose(), "6 names");
        using var host = Flat(out var hero);
        using var rig = new Rig(Skeleton());
        Throws<InvalidValueException>(() => rig.Moves(-1));
        hero.SetRig(rig);
        hero.SetFigure(true);
        host.Step(Tick);
        Throws<InvalidValueException>(() => hero.GetPose(new Placement[3]), "bones");
        Throws<InvalidValueException>(() => hero.AdjustPose([]), "bones");
        Throws<CapacityException>(() => hero.GetCapsules([]), "17");
        var room = new Capsule[17];
        Throws<CapacityException>(() => hero.GetCapsules(room.AsSpan(0, 16)), "17");
        That(room.All(it => it == default));
        Equal("", default(Cue).Clip);
    }

    public static void UseAfterDisposeThrows()
    {
        using var host = Flat(out var hero);
        var (shape, tuning, level, save, rig) = (Shape.Sphere(1), new Tuning(), Level.Course(), host.Save(), new Rig(Skeleton()));
        var gone = Flat(out var ghost);
        foreach (var it in new IDisposable[] { shape, tuning, level, save, rig, gone, gone })
        {
            it.Dispose();
        }
        Action[] calls =
        [
            () => gone.Step(Tick), () => gone.Read(), () => ghost.Stun(1), () => shape.GetVertices(),
            () => host.AddBody(1, shape, Body.At(Vec3.Zero)), () => Shape.Compound([new(shape, RigidPose.Identity)]),
            () => host.AddCharacter(1, Vec3.Zero, tuning), () => hero.SetTuning(tuning), () => level.GetTuning(),
            () => host.Restore(save), () => save.ToBytes(), () => hero.SetRig(rig),
        ];
        Array.ForEach(calls, call => Throws<ObjectDisposedException>(call));
        That(!host.TryGetCharacter(1, out _) && !host.TryGetBody(1, out _));
        host.RemoveCharacter(hero);
        Throws<UnknownKeyException>(() => hero.Stun(1));
    }

    public static void TheCollectorFreesWhatIsForgottenButNotACharactersHost()
    {
        var orphan = default(Character);
        // On a thread that ends, since Mono takes any old number on a live stack for a reference.
        void Collect(Action work)
        {
            var thread = new System.Threading.Thread(() => work());
            thread.Start();
            thread.Join();
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Collect(() => orphan = default);
        var before = TraceurLibrary.ObjectCount;
        Collect(() => Flat(out orphan).Save());
        Equal(before + 1, TraceurLibrary.ObjectCount);
        Collect(() => orphan = default);
        Equal(before, TraceurLibrary.ObjectCount);
    }
}
