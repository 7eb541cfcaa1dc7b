using System.Linq;

namespace Traceur.Tests;

internal static class LookTests
{
    public static void ACameraFollowsAndTurns()
    {
        using var host = Flat(out var hero);
        hero.SetCamera(new CameraSettings { Distance = 2 });
        host.Step(Tick);
        hero.AimCamera(Vec3.UnitX);
        hero.TurnCamera(90, 0);
        Run(host, new(hero), 120);
        Near(Vec3.UnitZ, hero.GetView().Look);
        Near(-2, hero.GetView(0.5).Position.Z, Slack);
        hero.SetCamera(null);
        Throws<NotReadyException>(() => hero.GetView());
    }

    public static void AFigureHangsFromARope()
    {
        using var host = Flat(out var hero);
        hero.SetFigure(true);
        host.Step(Tick);
        That(hero.GetActivity() is null && hero.GetFigure() is { LeftLeg.Planted: true, Head.Y: > 1.5 }, hero.GetFigure());
        host.AddRope("rope", new(0.3, 9, 0), 6);
        hero.Teleport(new(0, 3, 0));
        Run(host, new(hero, default, Buttons.Grab), 60);
        Equal("swing", hero.GetActivity()?.Clip);
        var (line, capsules) = (new Vec3[8], new Capsule[32]);
        Equal((2, 17), (hero.GetLine(line), hero.GetCapsules(capsules)));
        Near(new Vec3(0.3, 9, 0), line[0], Slack);
        That(hero.GetFigure().RightArm.Weight == 1 && capsules[16].Radius > 0);
    }

    public static void ACueKeepsPaceWithTheGround()
    {
        using var host = Flat(out var hero);
        hero.SetClips([new("run", 0.8) { Speed = 2 }, new("vault", 1) { Edge = new(0, 1, 1), LeftHand = new(0.3, 0.4) }]);
        Run(host, new(hero, Vec3.UnitX), 90);
        That(hero.GetCue() is { Clip: "run", Looped: true, Accent: null }, hero.GetCue());
        Near(hero.State.Velocity.X / 2, hero.GetCue().Rate);
        Equal(1, Rig.UsualClips(["Dance", "Idle_Loop"])["idle"]);
    }

    public static void ARigPlaysItsClipAndTakesAnEnginesPose()
    {
        var bones = Skeleton();
        var rest = bones.Select(it => it.Rest).ToArray();
        var waving = rest.ToArray();
        waving[7].Rotation = Quat.FromAxisAngle(Vec3.UnitZ, 1);
        using var rig = new Rig(bones, ["thigh.L", "shin.L", "foot.L", "thigh.R", "shin.R", "foot.R"]);
        rig.AddClip(new("idle", 1), waving.Concat(waving).ToArray());
        That(rig.Moves(4));
        using var host = Flat(out var hero);
        hero.SetRig(rig);
        hero.SetRigControls(new() { LookAt = new Vec3(0, 1.6, 9) });
        Run(host, new(hero), 60);
        var pose = new Placement[rig.BoneCount];
        Equal(PlantedFeet.Left | PlantedFeet.Right, hero.GetPose(pose));
        That(InWorld(bones, pose, 9).Position.Y > 1.7, InWorld(bones, pose, 9));
        hero.SetRigControls(new() { UpperBody = 1 });
        for (var step = 0; step < 60; step++)
        {
            host.Step(Tick);
            rest.CopyTo(pose, 0);
            hero.AdjustPose(pose);
        }
        Near(InWorld(bones, rest, 9).Position.Y, InWorld(bones, pose, 9).Position.Y, Slack);
    }
}
