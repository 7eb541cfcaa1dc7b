using System;

namespace Traceur;

/// <summary>Motion over whatever a character is doing. It collides, and leaves no speed behind.</summary>
public record struct Layer
{
    /// <summary>How it moves a character.</summary>
    public LayerKind Kind { get; set; }

    /// <summary>Its velocity, or a lunge's way.</summary>
    public Vec3 Vector { get; set; }

    /// <summary>How long it lasts.</summary>
    public double Seconds { get; set; }

    /// <summary>The share of the held direction that counts meanwhile, from 0 to 1. With null, what is usual for its kind.</summary>
    public double? Control { get; set; }

    /// <summary>For a lunge that bends, the way from its start to its middle.</summary>
    public Vec3? Via { get; set; }

    /// <summary>Up to 15 relative speeds of a lunge, at even times. With none, its speed is even.</summary>
    public ReadOnlyMemory<double> Speeds { get; set; }

    /// <summary>At a velocity, as a wind does. With no time, until it is removed.</summary>
    public static Layer Steady(Vec3 velocity, double seconds = 0) => new() { Kind = LayerKind.Steady, Vector = velocity, Seconds = seconds };

    /// <summary>From a velocity evenly down to none, while control comes back.</summary>
    public static Layer Knock(Vec3 velocity, double seconds) => new() { Kind = LayerKind.Knock, Vector = velocity, Seconds = seconds };

    /// <summary>Along a way. With no time, all within the next step, as root motion is.</summary>
    public static Layer Lunge(Vec3 way, double seconds = 0) => new() { Kind = LayerKind.Lunge, Vector = way, Seconds = seconds };
}
