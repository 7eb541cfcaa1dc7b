using System;

namespace Traceur;

public partial record struct ClipContact
{
    /// <summary>Between two times in a clip, in seconds.</summary>
    public ClipContact(double from, double to) => (_from, _to) = (from, to);
}

/// <summary>What one of a game's clips was made for.</summary>
/// <param name="Key">What it is played for, such as <c>run</c> or <c>vault</c>.</param>
/// <param name="Duration">How long it lasts, in seconds.</param>
public record struct Clip(string Key, double Duration)
{
    /// <summary>The speed at which it keeps pace with the ground, or 0. A rig measures that of a walk or a run.</summary>
    public double Speed { get; set; }

    /// <summary>Where the edge is that it was made for: right, up and forward of its origin.</summary>
    public Vec3 Edge { get; set; }

    /// <summary>How deep the obstacle is that it crosses.</summary>
    public double Depth { get; set; }

    /// <summary>When the left hand is on that.</summary>
    public ClipContact LeftHand { get; set; }

    /// <summary>When the right hand is.</summary>
    public ClipContact RightHand { get; set; }

    /// <summary>When the left foot is.</summary>
    public ClipContact LeftFoot { get; set; }

    /// <summary>When the right foot is.</summary>
    public ClipContact RightFoot { get; set; }

    internal readonly TraceurClip WithKey(IntPtr key) => new TraceurClip
    {
        _key = key,
        _duration = Duration,
        _speed = Speed,
        _edge = Edge,
        _depth = Depth,
        _left_hand = LeftHand,
        _right_hand = RightHand,
        _left_foot = LeftFoot,
        _right_foot = RightFoot,
    }.Sized();
}
