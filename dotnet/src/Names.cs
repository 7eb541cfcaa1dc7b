using System;

namespace Traceur;

/// <summary>The names that files and traces use, such as <c>wall_run</c>. They cover a game's own moves and buttons too.</summary>
public static unsafe class Names
{
    /// <summary>A mode's name.</summary>
    public static string Of(Mode mode) => Name(NameKind.Mode, (ulong)mode);

    /// <summary>A move's name.</summary>
    public static string Of(Move move) => Name(NameKind.Move, (ulong)move);

    /// <summary>One button's name.</summary>
    public static string Of(Buttons button) => Name(NameKind.Button, (ulong)button);

    /// <summary>A reason's name.</summary>
    public static string Of(Reason reason) => Name(NameKind.Reason, (ulong)reason);

    /// <summary>The name of a kind of event.</summary>
    public static string Of(EventKind kind) => Name(NameKind.Event, (ulong)kind);

    /// <summary>The name of a kind of vault or mantle.</summary>
    public static string Of(Traversal traversal) => Name(NameKind.Traversal, (ulong)traversal);

    /// <summary>The mode with this name.</summary>
    public static Mode ModeOf(string name) => (Mode)Number(NameKind.Mode, name);

    /// <summary>The move with this name.</summary>
    public static Move MoveOf(string name) => (Move)Number(NameKind.Move, name);

    /// <summary>The button with this name.</summary>
    public static Buttons ButtonOf(string name) => (Buttons)Number(NameKind.Button, name);

    /// <summary>The reason with this name.</summary>
    public static Reason ReasonOf(string name) => (Reason)Number(NameKind.Reason, name);

    /// <summary>The kind of event with this name.</summary>
    public static EventKind EventKindOf(string name) => (EventKind)Number(NameKind.Event, name);

    /// <summary>The kind of vault or mantle with this name.</summary>
    public static Traversal TraversalOf(string name) => (Traversal)Number(NameKind.Traversal, name);

    private static string Name(NameKind kind, ulong number)
    {
        IntPtr name;
        Native.traceur_name((uint)kind, number, &name).Check();
        return Native.Lasting(name)!;
    }

    private static ulong Number(NameKind kind, string name)
    {
        using var scratch = new Scratch();
        ulong number;
        Native.traceur_number((uint)kind, scratch.Text(name, nameof(name)), &number).Check();
        return number;
    }
}
