using System;

namespace Traceur;

/// <summary>A change to a character's dials, its moves, or what it meets. It lasts until it is removed, or as <see cref="Lasting"/> says.</summary>
public readonly struct Modifier
{
    private readonly TraceurModifier _raw;

    private Modifier(TraceurModifier raw, string? dial = null) => (_raw, DialName) = (raw, dial);

    internal string? DialName { get; }

    /// <summary>Scales a dial.</summary>
    public static Modifier Times(string dial, double factor) => new(new() { _kind = ModifierKind.Times, _value = factor }, dial);

    /// <summary>Adds to a dial.</summary>
    public static Modifier Plus(string dial, double amount) => new(new() { _kind = ModifierKind.Plus, _value = amount }, dial);

    /// <summary>Sets a dial.</summary>
    public static Modifier Set(string dial, double value) => new(new() { _kind = ModifierKind.Set, _value = value }, dial);

    /// <summary>Scales the speeds of a walk, a sprint and a crouch.</summary>
    public static Modifier Pace(double factor) => new(new() { _kind = ModifierKind.Pace, _value = factor });

    /// <summary>Switches moves off.</summary>
    public static Modifier Off(MoveSet moves) => new(new() { _kind = ModifierKind.Off, _moves = moves });

    /// <summary>Passes through a body.</summary>
    public static Modifier IgnoreBody(Key body) => new(new() { _kind = ModifierKind.IgnoreBody, _target = body });

    /// <summary>Passes through another character.</summary>
    public static Modifier IgnoreCharacter(Key character) => new(new() { _kind = ModifierKind.IgnoreCharacter, _target = character });

    /// <summary>The same, for so many seconds. With 0, until it is removed.</summary>
    public Modifier Lasting(double seconds) => new(_raw with { _seconds = seconds }, DialName);

    internal TraceurModifier WithDial(IntPtr dial) => _raw.Sized() with { _dial = dial };
}
