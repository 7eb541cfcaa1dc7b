namespace Traceur;

/// <summary>Where a move that is data can start.</summary>
public enum StartsFrom
{
    /// <summary>On the ground.</summary>
    Ground,
    /// <summary>In the air.</summary>
    Air,
    /// <summary>Anywhere.</summary>
    Any,
}

/// <summary>What a move that is data looks for.</summary>
public enum MoveProbe
{
    /// <summary>Nothing.</summary>
    None,
    /// <summary>A gap to pass through.</summary>
    Gap,
    /// <summary>A top to get onto.</summary>
    Ledge,
    /// <summary>A wall.</summary>
    Wall,
    /// <summary>The nearest body with the move's tag.</summary>
    Body,
    /// <summary>The spot that it was requested with, or else the character's target.</summary>
    Target,
}

/// <summary>Which way is ahead for a move that is data.</summary>
public enum MoveDirection
{
    /// <summary>The direction held, or else the one faced.</summary>
    Move,
    /// <summary>The one faced.</summary>
    Facing,
    /// <summary>The opposite of that. The character does not turn.</summary>
    Back,
    /// <summary>The look, up and down too if the move floats.</summary>
    Look,
}
