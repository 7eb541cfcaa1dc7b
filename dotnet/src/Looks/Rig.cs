using System;
using System.Collections.Generic;
using System.Linq;

namespace Traceur;

/// <summary>A bone of a skeleton.</summary>
/// <param name="Name">What the rigger called it. Limbs are found by words such as <c>thigh</c>, <c>shin</c> and <c>foot</c>.</param>
/// <param name="Parent">The index of its parent, or -1.</param>
/// <param name="Rest">Where it is at rest.</param>
public readonly record struct Bone(string Name, int Parent, Placement Rest);

/// <summary>A humanoid's skeleton and clips. Any number of characters share one, and each takes the clips that it has then.</summary>
public sealed unsafe class Rig : IDisposable
{
    private readonly RigHandle _handle;

    /// <summary>Three bones for each of two limbs.</summary>
    private const int LimbNames = 6;

    /// <summary>A rig with no clips, which follows the mannequin.</summary>
    /// <param name="bones">At rest the model must be in metres, stand on its origin and face +Z.</param>
    /// <param name="legs">For limbs with unusual names, six: the left's upper bone, lower bone and end, then the right's.</param>
    /// <param name="arms">Likewise.</param>
    public Rig(ReadOnlySpan<Bone> bones, IReadOnlyList<string>? legs = null, IReadOnlyList<string>? arms = null)
    {
        using var scratch = new Scratch();
        var raw = scratch.Room<TraceurBone>(bones.Length);
        for (var at = 0; at < bones.Length; at++)
        {
            raw[at] = new TraceurBone { _name = scratch.Text(bones.Open()[at].Name, nameof(bones)), _parent = bones.Open()[at].Parent, _rest = bones.Open()[at].Rest }.Sized();
        }
        nuint legCount = LimbNames, armCount = LimbNames;
        var legNames = legs is null ? null : scratch.Texts(legs, nameof(legs), out legCount);
        var armNames = arms is null ? null : scratch.Texts(arms, nameof(arms), out armCount);
        if (legCount != LimbNames || armCount != LimbNames)
        {
            throw new InvalidValueException(Status.Invalid, $"`legs` and `arms` must each be null, or have {LimbNames} names");
        }
        IntPtr rig;
        Native.traceur_rig_new(raw, (nuint)bones.Length, legNames, armNames, &rig).Check();
        (_handle, BoneCount) = (new(rig), bones.Length);
    }

    /// <summary>How many bones it has.</summary>
    public int BoneCount { get; }

    internal RigHandle Handle => _handle.Live(nameof(Rig));

    /// <summary>From the names of a model's clips, such as <c>Jog_Fwd_Loop</c>, the index of the one to play for each key.</summary>
    public static IReadOnlyDictionary<string, int> UsualClips(IReadOnlyList<string> names)
    {
        using var scratch = new Scratch();
        var texts = scratch.Texts(names, nameof(names), out var total);
        var choices = Native.List((first, room, count) => Native.traceur_usual_clips(texts, total, first, room, count), default(TraceurClipChoice).Sized());
        return choices.ToDictionary(it => Native.Lasting(it._key)!, it => (int)it._index);
    }

    /// <summary>Adds a clip from two or more frames at even times, from its start to its end. Each frame has a placement for every bone.</summary>
    public void AddClip(Clip clip, ReadOnlySpan<Placement> frames)
    {
        using var scratch = new Scratch();
        var raw = clip.WithKey(scratch.Text(clip.Key, nameof(clip)));
        fixed (Placement* first = frames.Open())
        {
            Native.traceur_rig_add_clip(Handle, &raw, first, (nuint)frames.Length).Check();
        }
    }

    /// <summary>Whether it ever poses a bone. An engine should leave the others alone.</summary>
    public bool Moves(int bone)
    {
        uint moves;
        Native.traceur_rig_moves(Handle, (nuint)bone, &moves).Check();
        return moves != 0;
    }

    /// <summary>Frees the rig. Characters that have it keep it.</summary>
    public void Dispose() => _handle.Dispose();
}
