using System;

namespace Traceur;

/// <summary>Which feet are fixed to what they are on.</summary>
[Flags]
public enum PlantedFeet
{
    /// <summary>Neither.</summary>
    None = 0,
    /// <summary>The left.</summary>
    Left = 1,
    /// <summary>The right.</summary>
    Right = 2,
}

public readonly unsafe partial record struct Character
{
    /// <summary>The move that it is in, or else the one that has its hands, such as carrying; or null.</summary>
    public MoveActivity? GetActivity()
    {
        var activity = default(MoveActivity).Sized();
        Native.traceur_character_activity(Handle, Key.Value, &activity).Check();
        return activity._clip != IntPtr.Zero ? activity : null;
    }

    /// <summary>Writes the corners of the rope or line that it hangs from, from the top down, and gives how many there are: at most eight.</summary>
    public int GetLine(Span<Vec3> points)
    {
        nuint count = 0;
        fixed (Vec3* first = points)
        {
            return Native.Filled(Native.traceur_character_line(Handle, Key.Value, first, (nuint)points.Length, &count), count, points.Length);
        }
    }

    /// <summary>Has each step say which of these clips it should play. One that is not described is taken to last a second.</summary>
    public void SetClips(ReadOnlySpan<Clip> clips)
    {
        using var scratch = new Scratch();
        var raw = scratch.Room<TraceurClip>(clips.Length);
        for (var at = 0; at < clips.Length; at++)
        {
            raw[at] = clips.Open()[at].WithKey(scratch.Text(clips.Open()[at].Key, nameof(clips)));
        }
        Native.traceur_character_set_clips(Handle, Key.Value, raw, (nuint)clips.Length).Check();
    }

    /// <summary>The last step's cue, for those clips or else for its rig.</summary>
    public Cue GetCue()
    {
        var cue = default(Cue).Sized();
        Native.traceur_character_cue(Handle, Key.Value, &cue).Check();
        return cue;
    }

    /// <summary>Has each step pose a mannequin for it, or stop doing so.</summary>
    public void SetFigure(bool isOn) => Native.traceur_character_set_figure(Handle, Key.Value, isOn ? 1u : 0u).Check();

    /// <summary>That mannequin, from 0 to 1 of the way through the last step.</summary>
    public Figure GetFigure(double alpha = 1)
    {
        var figure = default(Figure).Sized();
        Native.traceur_character_figure(Handle, Key.Value, alpha, &figure).Check();
        return figure;
    }

    /// <summary>Writes the mannequin as capsules to draw, and gives how many there are: 17, to which later releases may add.</summary>
    public int GetCapsules(Span<Capsule> capsules, double alpha = 1)
    {
        nuint count = 0;
        fixed (Capsule* first = capsules)
        {
            var status = Native.traceur_character_capsules(Handle, Key.Value, alpha, first, (nuint)capsules.Length, &count);
            return Native.Filled(status, count, capsules.Length);
        }
    }

    /// <summary>Has each step pose a rig for it, or with null stop doing so.</summary>
    public void SetRig(Rig? rig) => Native.traceur_character_set_rig(Handle, Key.Value, rig?.Handle ?? RigHandle.Null).Check();

    /// <summary>Sets what is asked of that rig.</summary>
    public void SetRigControls(RigControls controls)
    {
        controls = controls.Sized();
        Native.traceur_character_set_controls(Handle, Key.Value, &controls).Check();
    }

    /// <summary>Writes each of its rig's bones in its parent's space. One with no parent is in the world.</summary>
    /// <param name="bones">One for each of the rig's.</param>
    /// <param name="alpha">How far through the last step, from 0 to 1.</param>
    public PlantedFeet GetPose(Span<Placement> bones, double alpha = 1) => Pose(bones, alpha, null);

    /// <summary>Poses its rig over an engine's own animation, with the model where the character is drawn.</summary>
    /// <param name="bones">The bones as that animation has left them, which are written over. All above the pelvis in the tree stay.</param>
    /// <param name="alpha">How far through the last step, from 0 to 1.</param>
    public PlantedFeet AdjustPose(Span<Placement> bones, double alpha = 1)
    {
        using var scratch = new Scratch();
        return Pose(bones, alpha, scratch.Copy<Placement>(bones));
    }

    private PlantedFeet Pose(Span<Placement> bones, double alpha, Placement* live)
    {
        uint planted;
        fixed (Placement* first = bones)
        {
            Native.traceur_character_pose(Handle, Key.Value, alpha, live, first, (nuint)bones.Length, &planted).Check();
        }
        return (PlantedFeet)planted;
    }
}
