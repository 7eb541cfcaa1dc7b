using System;

namespace Traceur;

/// <summary>A set of moves.</summary>
/// <param name="Bits">The bit <c>1 &lt;&lt; number</c> for each.</param>
public readonly record struct MoveSet(ulong Bits)
{
    private const uint Room = 64;

    /// <summary>The number of the first of a game's own moves.</summary>
    private const int FirstOwn = 20;

    /// <summary>No move.</summary>
    public static MoveSet None => default;

    /// <summary>Every move that can be switched off, which walking and falling cannot.</summary>
    public static MoveSet All => new(((1UL << (int)Move.Walk) - 1) | (ulong.MaxValue << FirstOwn));

    /// <summary>The set of one move.</summary>
    public static implicit operator MoveSet(Move move) => move switch
    {
        Move.None => None,
        < (Move)Room => new(1UL << (int)move),
        _ => throw new ArgumentOutOfRangeException(nameof(move), move, "No move has this number."),
    };

    /// <summary>The moves that are in either.</summary>
    public static MoveSet operator |(MoveSet a, MoveSet b) => new(a.Bits | b.Bits);

    /// <summary>The set of these moves.</summary>
    public static MoveSet Of(params Move[] moves)
    {
        var set = None;
        foreach (var move in Native.NotNull(moves, nameof(moves)))
        {
            set |= move;
        }
        return set;
    }

    /// <summary>Whether a move is in it.</summary>
    public bool Contains(Move move) => (Bits & ((MoveSet)move).Bits) != 0;

    /// <summary>The same, less some moves.</summary>
    public MoveSet Without(MoveSet moves) => new(Bits & ~moves.Bits);
}
