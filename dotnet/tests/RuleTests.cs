using System.Linq;

namespace Traceur.Tests;

internal static class RuleTests
{
    public static void DialsGoByNameAndThroughAFile()
    {
        using var tuning = new Tuning { ["walk.speed"] = 2, Moves = MoveSet.All.Without(MoveSet.Of(Move.Vault, Move.Swim)) };
        using var copy = tuning.Clone();
        tuning["walk.speed"] = 3;
        var dial = copy.GetDials().Single(it => it.Name == "walk.speed");
        Equal((2.0, "m/s", DialKind.Number), (dial.Value, dial.Unit, dial.Kind));
        That(!copy.Moves.Contains(Move.Vault) && copy.Moves.Contains(Move.Hang));
        using var host = Flat(out var hero, copy);
        Run(host, new(hero, Vec3.UnitX), 60);
        Near(2, hero.State.Velocity.X);
        copy.ApplyToml(tuning.ToToml());
        hero.SetTuning(copy);
        Equal(3, hero.GetDial("walk.speed"));
        Throws<BadDataException>(() => copy.ApplyToml("[walk"));
    }

    public static void EveryBitMeansAllMoves()
    {
        using Tuning plain = new(), all = new() { Moves = new(ulong.MaxValue) };
        Equal((MoveSet.All, MoveSet.All), (plain.Moves, all.Moves));
    }

    public static void ModifiersActAndEnd()
    {
        using var host = Flat(out var hero);
        hero.Modify("spell", [Modifier.Set("walk.speed", 2), Modifier.Plus("walk.speed", 1), Modifier.Times("walk.speed", 0.5).Lasting(9)]);
        host.SetBodyModifiers("floor", [Modifier.Pace(2)]);
        AddBox(host, "wall", new(0.2, 4, 4), Body.At(new Vec3(1, 2, 0)));
        var other = host.AddCharacter("other", new(2, 0, 0));
        hero.Modify("ghost", [Modifier.IgnoreBody("wall"), Modifier.IgnoreCharacter(other), Modifier.Off(Move.Slide)]);
        hero.Modify("brief", Modifier.Pace(1).Lasting(2));
        Run(host, new(hero, Vec3.UnitX), 60);
        Near(new Vec3(3, 0, 0), hero.State.Velocity);
        Near(1, hero.GetTimeLeft("brief"));
        That(hero.State.Position.X > 2.5 && hero.Probe(Move.Slide).Reason == Reason.Disabled, hero.State);
        hero.RemoveEffect("spell");
        Equal(0, hero.GetTimeLeft("spell"));
        hero.Stun(5);
        That(hero.State.Flags.HasFlag(CharacterFlags.Stunned));
        hero.EndStun();
        That(!hero.State.Flags.HasFlag(CharacterFlags.Stunned));
    }

    public static void LayersMoveByWhatTheySay()
    {
        double[] speeds = [1, 3, 1];
        var lunge = Layer.Lunge(new(3, 0, 0), 1) with { Via = new Vec3(1.5, 0, 1), Speeds = speeds, Control = 0 };
        (Layer, Vec3 Half, Vec3 End)[] cases =
        [
            (Layer.Steady(new(2, 0, 0), 1), new(1, 0, 0), new(2, 0, 0)),
            (Layer.Knock(new(4, 0, 0), 1), new(1.5, 0, 0), new(2, 0, 0)),
            (lunge, new(1.5, 0, 1), new(3, 0, 0)),
        ];
        foreach (var (layer, half, end) in cases)
        {
            using var host = Flat(out var hero);
            hero.AddLayer("push", layer);
            Run(host, new(hero), 30);
            Near(half, hero.State.Position, Slack);
            Run(host, new(hero), 60);
            Near(end, hero.State.Position, Slack);
        }
    }

    public static void AMoveAsDataHasAButtonAndCostsAMeter()
    {
        using var tuning = new Tuning();
        var dash = tuning.AddMove(new("dash") { Id = 3, Button = "dash", Distance = 4, Duration = 0.2, Cost = 30, EndsIn = "stop" });
        tuning.AddMeter(new() { Max = 50, Regain = 0, Drains = { ["sprint"] = 5 } });
        Equal(("dash", dash, (Move)23), (Names.Of(dash), Names.MoveOf("dash"), dash));
        using var host = Flat(out var hero, tuning);
        host.Step(Tick);
        hero.Face(Vec3.UnitX);
        Run(host, new(hero, default, Names.ButtonOf("dash")), 30);
        Near(4, hero.State.Position.X, Slack);
        Equal(20, hero.GetMeter("stamina"));
        Equal(Reason.Exhausted, hero.Probe(dash).Reason);
        hero.Spend("stamina", -30);
        Run(host, new(hero, Vec3.UnitX, Buttons.Sprint), 60);
        Near(45, hero.GetMeter("stamina"), 5 * 2 * Tick);
    }

    public static void EveryFieldOfAMoveReachesItsFile()
    {
        using var tuning = new Tuning();
        double[] speeds = [1, 2];
        tuning.AddMeter(new("mana"));
        tuning.AddMove(new("mount")
        {
            Automatic = true,
            From = StartsFrom.Air,
            Interrupts = ["slide"],
            WhileStunned = true,
            Probe = MoveProbe.Body,
            Tag = 8,
            Spot = new(1, 2, 3),
            Direction = MoveDirection.Look,
            Speeds = speeds,
            Floats = true,
            Modifiers = new[] { Modifier.Times("jump.height", 2) },
            Meter = "mana",
            Launch = new Vec3(4, 5, 6),
            EndsIn = "flight",
            Speed = 7,
            Reach = 1.25,
            MaxHeight = 1.5,
            StopShort = 0.25,
            Height = 1.125,
            Radius = 0.125,
            Cost = 9,
            Cooldown = 0.75,
        });
        using var read = new Tuning();
        read.AddMeter(new("mana"));
        read.ApplyToml("""
            [[move]]
            name = "mount"
            auto = true
            from = "air"
            interrupts = ["slide"]
            while_stunned = true
            probe = "body"
            tag = 8
            spot = [1, 2, 3]
            direction = "look"
            speeds = [1, 2]
            floats = true
            modify = [{ dial = "jump.height", times = 2 }]
            meter = "mana"
            launch = [4, 5, 6]
            ends_in = "flight"
            speed = 7
            reach = 1.25
            max_height = 1.5
            stop_short = 0.25
            height = 1.125
            radius = 0.125
            cost = 9
            cooldown = 0.75
            """);
        Equal(read.ToToml(), tuning.ToToml());
        Throws<InvalidValueException>(() => tuning.AddMove(new("odd") { Probe = (MoveProbe)9 }), "ledge");
    }

    public static void NamesGoBothWays()
    {
        Equal(("wall_run", Mode.WallRun), (Names.Of(Mode.WallRun), Names.ModeOf("wall_run")));
        Equal(("use", Buttons.Use), (Names.Of(Buttons.Use), Names.ButtonOf("use")));
        Equal(("too_tall", Reason.TooTall), (Names.Of(Reason.TooTall), Names.ReasonOf("too_tall")));
        Equal(("landed", EventKind.Landed), (Names.Of(EventKind.Landed), Names.EventKindOf("landed")));
        Equal(("climb_2m", Traversal.High), (Names.Of(Traversal.High), Names.TraversalOf("climb_2m")));
        // FNV-1a's published value for this text.
        Equal(0x85944171f73967e8, Key.Of("foobar").Value);
        Equal(typeof(Host).Assembly.GetName().Version.ToString(3), TraceurLibrary.Version);
    }
}
