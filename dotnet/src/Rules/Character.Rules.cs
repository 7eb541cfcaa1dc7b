using System;
using System.Runtime.InteropServices;

namespace Traceur;

public readonly unsafe partial record struct Character
{
    /// <summary>Gives it a copy of another tuning, or with null the default one. A change of size waits for room.</summary>
    public void SetTuning(Tuning? tuning) =>
        Native.traceur_character_set_tuning(Handle, Key.Value, tuning?.Handle ?? TuningHandle.Null).Check();

    /// <summary>A dial as it has it now, under its modifiers.</summary>
    public double GetDial(string dial)
    {
        using var scratch = new Scratch();
        double value;
        Native.traceur_character_dial(Handle, Key.Value, scratch.Text(dial, nameof(dial)), &value).Check();
        return value;
    }

    /// <summary>Sets a dial for it alone. That is a modifier under the dial's name.</summary>
    public void SetDial(string dial, double value)
    {
        using var scratch = new Scratch();
        Native.traceur_character_set_dial(Handle, Key.Value, scratch.Text(dial, nameof(dial)), value).Check();
    }

    /// <summary>Starts a modifier from the next step on, in place of any that have this name. Those with an empty one stack.</summary>
    public void Modify(string name, Modifier modifier) => Modify(name, MemoryMarshal.CreateReadOnlySpan(ref modifier, 1));

    /// <summary>Starts several under one name. A character has room for 16.</summary>
    public void Modify(string name, ReadOnlySpan<Modifier> modifiers)
    {
        using var scratch = new Scratch();
        var text = scratch.Text(name, nameof(name));
        Native.traceur_character_modify(Handle, Key.Value, text, scratch.Modifiers(modifiers), (nuint)modifiers.Length).Check();
    }

    /// <summary>Starts a layer on the next step, in place of any that has this name. Those with an empty one stack. There is room for four.</summary>
    public void AddLayer(string name, Layer layer)
    {
        using var scratch = new Scratch();
        var it = default(TraceurLayer).Sized();
        Native.traceur_layer_defaults((uint)layer.Kind, &it).Check();
        (it._vector, it._seconds, it._control) = (layer.Vector, layer.Seconds, layer.Control ?? it._control);
        (it._bends, it._via) = (layer.Via.HasValue ? 1u : 0u, layer.Via.GetValueOrDefault());
        it._speeds = scratch.Copy(layer.Speeds.Span);
        it._speed_count = (nuint)layer.Speeds.Length;
        Native.traceur_character_add_layer(Handle, Key.Value, scratch.Text(name, nameof(name)), &it).Check();
    }

    /// <summary>Ends the modifiers and the layers that have this name.</summary>
    public void RemoveEffect(string name)
    {
        using var scratch = new Scratch();
        Native.traceur_character_remove_effect(Handle, Key.Value, scratch.Text(name, nameof(name))).Check();
    }

    /// <summary>The seconds until the last modifier or layer with this name ends: 0 if there is none, and infinity if it has no end.</summary>
    public double GetTimeLeft(string name)
    {
        using var scratch = new Scratch();
        double seconds;
        Native.traceur_character_time_left(Handle, Key.Value, scratch.Text(name, nameof(name)), &seconds).Check();
        return seconds;
    }

    /// <summary>Stuns it: movement and buttons do nothing, and any hold is lost.</summary>
    public void Stun(double seconds) => Native.traceur_character_stun(Handle, Key.Value, seconds).Check();

    /// <summary>Ends a stun early.</summary>
    public void EndStun() => Native.traceur_character_end_stun(Handle, Key.Value).Check();

    /// <summary>What a meter has left.</summary>
    public double GetMeter(string name)
    {
        using var scratch = new Scratch();
        double left;
        Native.traceur_character_meter(Handle, Key.Value, scratch.Text(name, nameof(name)), &left).Check();
        return left;
    }

    /// <summary>Takes an amount off a meter, or all that it has. One below zero refills it. The character must have had a step.</summary>
    public void Spend(string meter, double amount)
    {
        using var scratch = new Scratch();
        Native.traceur_character_spend(Handle, Key.Value, scratch.Text(meter, nameof(meter)), amount).Check();
    }
}
