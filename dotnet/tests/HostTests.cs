using System.Collections.Generic;
using System.Linq;

namespace Traceur.Tests;

internal static class HostTests
{
    public static void ACharacterVaultsAndEachEventIsRaisedOnce()
    {
        using var host = Flat(out var hero);
        AddBox(host, "wall", new(0.3, 0.9, 6), Body.At(new Vec3(4, 0.45, 0)));
        List<CharacterEvent> all = [], read = [], vaults = [];
        host.Happened += (_, it) => all.Add(it);
        host.Traversed += (_, it) => vaults.Add(it);
        for (var step = 0; step < 180; step++)
        {
            host.Step(Tick, new CharacterInput(hero, Vec3.UnitX, hero.ProbeVault().Allowed ? Buttons.Jump : Buttons.None));
            read.AddRange(host.Read().Events.ToArray());
        }
        That(hero.State is { IsGrounded: true, Position.X: > 6 }, hero.State);
        Equal((hero.Key, Traversal.Vault), (vaults.Single().Character, vaults[0].Traversal));
        Near(0.9, vaults[0].Height, Slack);
        That(all.Count > 1 && all.SequenceEqual(read));
        That(vaults[0].ToString().Contains("vault", StringComparison.Ordinal), vaults[0]);
    }

    public static void EachKindHasAnEventOfItsOwnName()
    {
        using var host = new Host();
        var handlerOf = typeof(Host).GetMethod("HandlerOf", System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Instance);
        foreach (EventKind kind in Enum.GetValues(typeof(EventKind)))
        {
            EventHandler<CharacterEvent> handler = (_, it) => Equal(kind, it.Kind);
            typeof(Host).GetEvent(kind.ToString()).AddEventHandler(host, handler);
            That(ReferenceEquals(handler, handlerOf.Invoke(host, [kind])), kind);
        }
    }

    public static void AHandlerMayReadAndChangeTheHostButNotStepIt()
    {
        using var host = Flat(out var hero);
        var other = host.AddCharacter("other", new(5, 0, 0));
        host.Step(Tick);
        host.Jumped += (_, it) =>
        {
            host.RemoveCharacter(it.Character);
            That(host.Read().Characters.Length < 2);
            Throws<InvalidOperationException>(() => host.Step(Tick), "handler");
        };
        host.Step(Tick, [new(hero, default, Buttons.Jump), new(other, default, Buttons.Jump)]);
        host.Step(Tick);
        Equal(0, host.Read().Characters.Length);
    }

    public static void AFrameGrowsAndHoldsOnlyWhatIsAskedFor()
    {
        using var host = Flat(out var hero);
        host.RemoveCharacter(hero);
        var inputs = new CharacterInput[300];
        for (var at = 0u; at < inputs.Length; at++)
        {
            (inputs[at].Character, inputs[at].Movement) = (host.AddCharacter(at, new(at % 20 * 3, 0, at / 20 * 3)), Vec3.UnitZ);
        }
        host.Step(Tick, inputs);
        host.Step(Tick);
        var frame = host.Read(0.5);
        Equal((300, 300), (frame.Characters.Length, frame.Contacts.Length));
        Equal(host.GetCharacter(299).StateAt(0.5), frame.Characters[299]);
        That(frame.Characters[299].Velocity.Z > 0 && frame.Characters[299].DrawnPosition.Z < frame.Characters[299].Position.Z);
        Equal(Key.Of("floor"), frame.Contacts[299].Body);
        frame.Contacts.Clear();
        frame = host.Read(1, FrameParts.Contacts);
        Equal((0, 300), (frame.Characters.Length, frame.Contacts.Length));
    }

    public static void ALiftCarriesAndABodyCanBeChanged()
    {
        using var host = Flat(out var hero);
        for (var step = 1; step <= 60; step++)
        {
            host.MoveBody("floor", new(new(0, (step * Tick) - 0.5, 0)));
            host.Step(Tick);
        }
        Near(1, hero.State.Position.Y, Slack);
        Equal(Key.Of("floor"), hero.State.Base);
        host.SetBody("floor", host.GetBody("floor") with { Tag = 7, Forbid = Move.Vault });
        Equal(7ul, host.Raycast(new(9, 5, 0), new(0, -9, 0))?.Tag);
        That(host.GetBody("floor").Forbid.Contains(Move.Vault));
        host.TeleportBody("floor", new(new(9, -3, 0)));
        using var ball = Shape.Sphere(2);
        host.SetShape("floor", ball);
        Near(-1, host.Raycast(new(9, 5, 0), new(0, -9, 0))!.Value.Point.Y);
        host.AddBar("bar", new(0, 3, -1), new(0, 3, 1), 2);
        Equal((Role.Bar, 2u), (host.GetBody("bar").Role, host.GetBody("bar").Capacity));
        host.RemoveBody("floor");
        That(!host.TryGetBody("floor", out _) && host.GetBodyKeys().Single() == "bar");
    }

    public static void AnEnginesHostGivesImpulses()
    {
        using var host = Host.ForEngine();
        AddBox(host, "floor", new(20, 1, 20), Body.At(new Vec3(0, -0.5, 0)));
        AddBox(host, "crate", new(1, 2, 1), Body.At(new Vec3(1.5, 1, 0)) with { Mass = 20 });
        Run(host, new(host.AddCharacter(1, Vec3.Zero), Vec3.UnitX), 60);
        That(host.Read().Impulses.ToArray().Any(it => it.Body == "crate" && it.Impulse.X > 0));
    }

    public static void RaysAndSweepsMeetCharactersUnlessFiltered()
    {
        using var host = Flat(out var hero);
        host.Step(Tick);
        var (from, motion) = (new Vec3(5, 1, 0), new Vec3(-10, 0, 0));
        That(host.Raycast(from, motion, new QueryFilter()) is { IsCharacter: true } hit && hit.Body == hero);
        Equal(null, host.Raycast(from, motion, new QueryFilter { Except = hero }));
        Near((4.5 - hero.State.Radius) / 10, host.Sweep(new(from, from, 0.5), motion)!.Value.Fraction, Slack / 10);
        AddBox(host, "rock", new(2, 4, 2), Body.At(new Vec3(9, 2, 0)));
        Equal(null, hero.FindFreePlace(new(9, 0, 0), 0.2));
        That(Vec3.Distance(hero.FindFreePlace(new(9, 0, 0), 3)!.Value, new(9, 0, 0)) > 1);
    }

    public static void ProbesSayWhy()
    {
        using var host = Flat(out var hero);
        AddBox(host, "wall", new(1, 9, 6), Body.At(new Vec3(1.5, 4.5, 0)));
        Run(host, new(hero, Vec3.UnitX), 60);
        That(hero.ProbeStep() is { Allowed: false, Reason: Reason.TooTall }, hero.ProbeStep());
        That(hero.ExplainStep().Contains("too tall", StringComparison.Ordinal), hero.ExplainStep());
        That(hero.ExplainVault().Contains("refused", StringComparison.Ordinal), hero.ExplainVault());
        That(!hero.Probe(Move.Swim).Allowed && hero.Explain(Move.Swim).Contains("swim", StringComparison.Ordinal));
    }

    public static void ARollbackAndASavedGameGiveTheSameBits()
    {
        using var host = Flat(out var hero);
        var input = new CharacterInput(hero, Vec3.UnitX, Buttons.Jump);
        Run(host, input, 10);
        using var save = host.Save();
        var (state, landings) = (hero.SaveState(), 0);
        host.Landed += (_, _) => landings++;
        Run(host, input, 90);
        var digest = hero.Digest;
        host.Restore(save);
        That(hero.Digest != digest);
        for (var step = 0; step < 90; step++)
        {
            host.Replay(Tick, [input]);
        }
        Equal((digest, 1), (hero.Digest, landings));

        using var read = Save.FromBytes(save.ToBytes());
        Equal(hero.Key, read.GetCharacterKeys().Single());
        using var later = Flat(out var twin);
        later.Load(read);
        Run(later, input, 90);
        Equal(digest, twin.Digest);
        twin.RestoreState(state);
        var room = new byte[2 * state.Length];
        That(room.Take(twin.SaveState(room)).SequenceEqual(state));
    }

    public static void ALoadedCharacterWaitsForItsFloorUntilItIsLetGo()
    {
        using var host = Flat(out var hero);
        host.MoveBody("floor", new(new(0, -0.5, 0.01)));
        Run(host, new(hero), 5);
        using var save = host.Save();
        using var later = new Host();
        var twin = later.AddCharacter(hero, Vec3.One);
        later.Load(save);
        Run(later, new(twin), 30);
        Equal(hero.State.Position, twin.State.Position);
        twin.SetWaiting(false);
        Run(later, new(twin), 30);
        That(twin.State.Position.Y < -1, twin.State);
    }

    public static void ASensorIsListedAndAnnounced()
    {
        using var host = Flat(out var hero);
        AddBox(host, "trap", Vec3.One, Body.At(new Vec3(0, 1, 0), Role.Sensor) with { Tag = 3 });
        var (entered, keys) = (new List<(Key, ulong)>(), new Key[4]);
        host.SensorEntered += (_, it) => entered.Add((it.Body, it.Tag));
        Run(host, new(hero), 3);
        Equal((Key.Of("trap"), 3ul), entered.Single());
        Equal((1, Key.Of("trap")), (hero.GetSensors(keys), keys[0]));
    }

    public static void ActionsGravityAndTheOriginReachTheCharacter()
    {
        using var host = Flat(out var hero);
        hero.Teleport(new(3, 5, 0));
        hero.Launch(new(1, 0, 0));
        hero.KnockBack(new(0, 0, 2));
        Near(new Vec3(1, 0, 2), hero.State.Velocity);
        hero.SetVelocity(Vec3.Zero);
        hero.Place(new(3.1, 5, 0));
        host.ShiftOrigin(new(3.1, 0, 0));
        hero.Face(-Vec3.UnitX);
        host.SetGravityToward(new(0, -1000, 0), 2);
        host.Step(Tick);
        Near(new Vec3(0, 5, 0), hero.State.Position, Slack);
        Near(-Vec3.UnitX, hero.State.Facing);
        That(hero.State.Velocity.Y is < 0 and > -9 * Tick, hero.State);
        hero.SetTarget(Spot.At(new(0, 0, 50)));
        Run(host, new(hero), 200);
        Near(Vec3.UnitZ, hero.State.Facing);
        host.SetUnloaded([new(new(2, -9, -9), new(9, 9, 9))]);
        Run(host, new(hero, Vec3.UnitX), 120);
        That(hero.State.Flags.HasFlag(CharacterFlags.Waiting), hero.State);
    }

    public static void AStepThatFaultsStillMovesTheRestAndRaisesTheirEvents()
    {
        using var host = Flat(out var hero);
        var jumps = 0;
        host.Jumped += (_, _) => jumps++;
        host.Step(Tick);
        // It falls out of the range of coordinates at once.
        AddBox(host, "crate", Vec3.One, Body.At(new Vec3(0, -1e9, 0), Role.Load) with { Mass = 1 });
        Throws<StepFaultException>(() => host.Step(Tick, new CharacterInput(hero, default, Buttons.Jump)), "position");
        That(jumps == 1 && hero.State.Velocity.Y > 0 && hero.Fault is null);
    }
}
