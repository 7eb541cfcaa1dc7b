using System.Linq;

namespace Traceur.Tests;

internal static class AllocationTests
{
    public static void ASteadyFrameAllocatesNothing()
    {
        using var host = Flat(out var hero);
        using var rig = new Rig(Skeleton());
        AddBox(host, "lift", Vec3.One, Body.At(new Vec3(-9, 0, 0)));
        var inputs = Enumerable.Range(0, 100).Select(at => new CharacterInput(host.AddCharacter((ulong)at, new(0, 0, -2 - (at * 0.9))))).ToArray();
        hero.SetRig(rig);
        hero.SetFigure(true);
        hero.SetCamera(new CameraSettings());
        var (pose, capsules, line, sensors, bytes) = (new Placement[rig.BoneCount], new Capsule[32], new Vec3[8], new Key[8], new byte[9999]);
        var (landings, seen) = (0, 0.0);
        host.Landed += (_, _) => landings++;
        host.Happened += (_, it) => seen += it.Speed;

        void Frame(int frame)
        {
            var (way, buttons) = (frame / 60 % 2 == 0 ? Vec3.UnitX : -Vec3.UnitX, frame % 60 < 5 ? Buttons.Jump : Buttons.None);
            foreach (ref var input in inputs.AsSpan())
            {
                (input.Movement, input.Buttons) = (way, buttons);
            }
            inputs[0] = new(hero, way, buttons) { Disabled = Move.Slide };
            host.MoveBody("lift", new(new(-9, frame * Tick, 0)));
            hero.Modify("haste", Modifier.Times("walk.speed", 1.1).Lasting(1));
            hero.AddLayer("wind", Layer.Steady(Vec3.UnitZ));
            host.Step(Tick, inputs);
            foreach (ref readonly var it in host.Read(0.5).Characters)
            {
                seen += LeftHanded.Mirror(it).DrawnPosition.X + (it.Key == hero ? Names.Of(it.Mode).Length : 0);
            }
            seen += host.Raycast(Vec3.One, -9 * Vec3.UnitY, new QueryFilter { Except = hero })!.Value.Fraction;
            seen += host.Sweep(new(Vec3.One, Vec3.One, 0.1), -9 * Vec3.UnitY)!.Value.Fraction;
            seen += hero.ProbeStep().Limit + hero.ProbeVault().Limit + hero.Probe(Move.Hang).Limit + hero.GetDial("walk.speed");
            hero.TurnCamera(1, 0);
            seen += hero.GetView(0.5).Position.X + hero.GetFigure(0.5).Head.Y + hero.GetCue().Clip.Length + (hero.GetActivity()?.Time ?? 0);
            seen += (int)hero.GetPose(pose) + (int)hero.AdjustPose(pose) + hero.GetCapsules(capsules) + hero.GetLine(line);
            seen += hero.GetSensors(sensors) + hero.SaveState(bytes) + (double)hero.Digest;
        }

        long Allocated(Action<int> work, int from, int to)
        {
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var frame = from; frame < to; frame++)
            {
                work(frame);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        // The first frames make the arrays, which also shows that the runtime counts.
        That(Allocated(Frame, 0, 240) > 0);
        landings = 0;
        Equal(0, Allocated(Frame, 240, 480));
        That(landings >= 300 && seen > 0, landings);
    }
}
