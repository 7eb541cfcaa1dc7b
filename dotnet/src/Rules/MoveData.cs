using System;
using System.Collections.Generic;

namespace Traceur;

/// <summary>A move as data: a dash, a roll or a jump pad that is saved and predicted with no callback.</summary>
public sealed class MoveData
{
    /// <summary>A move that starts only when it is requested, and is over at once.</summary>
    public unsafe MoveData(string name)
    {
        var it = default(TraceurMoveData).Sized();
        Native.traceur_move_data_defaults(&it).Check();
        (Name, Reach, MaxHeight) = (name, it._reach, it._max_height);
    }

    /// <summary>Its name in events and dials, and its clip.</summary>
    public string Name { get; }

    /// <summary>Its number among a game's moves, from 0 to 43. With null, that follows from its name. Saves hold it, so set it before shipping.</summary>
    public int? Id { get; set; }

    /// <summary>The name of the button that starts it. A new name makes a new button: see <see cref="Names.ButtonOf"/>.</summary>
    public string? Button { get; set; }

    /// <summary>Standing on a surface with this tag starts it, or being in such a sensor.</summary>
    public ulong? Touch { get; set; }

    /// <summary>Whether it starts whenever a direction is held and its probe finds something.</summary>
    public bool Automatic { get; set; }

    /// <summary>Where it can start. With null, on the ground, or anywhere if a touch starts it.</summary>
    public StartsFrom? From { get; set; }

    /// <summary>The names of the moves that it may cut short.</summary>
    public IReadOnlyList<string> Interrupts { get; set; } = [];

    /// <summary>Whether it starts and goes on during a stun.</summary>
    public bool WhileStunned { get; set; }

    /// <summary>What it looks for.</summary>
    public MoveProbe Probe { get; set; }

    /// <summary>The tag of the body that <see cref="MoveProbe.Body"/> looks for.</summary>
    public ulong? Tag { get; set; }

    /// <summary>Where it ends, in the axes of that body or of the target.</summary>
    public Vec3 Spot { get; set; }

    /// <summary>Which way is ahead.</summary>
    public MoveDirection Direction { get; set; }

    /// <summary>Points to pass at even times, each as metres to the right, up and ahead.</summary>
    public ReadOnlyMemory<Vec3> Path { get; set; }

    /// <summary>Up to 15 relative speeds, at even times. With none, its speed is even.</summary>
    public ReadOnlyMemory<double> Speeds { get; set; }

    /// <summary>Whether gravity leaves it alone.</summary>
    public bool Floats { get; set; }

    /// <summary>What is in force while it lasts.</summary>
    public ReadOnlyMemory<Modifier> Modifiers { get; set; }

    /// <summary>The name of the meter that it costs. With null, the tuning's first.</summary>
    public string? Meter { get; set; }

    /// <summary>A velocity that it ends with, in the axes of what it touched, or else as right, up and ahead.</summary>
    public Vec3? Launch { get; set; }

    /// <summary>What follows it: <c>run</c>, which null is too, <c>stop</c>, <c>flight</c> or the name of a move.</summary>
    public string? EndsIn { get; set; }

    /// <summary>How long it lasts in seconds, unless it has a <see cref="Speed"/>.</summary>
    public double Duration { get; set; }

    /// <summary>Its mean speed, or 0.</summary>
    public double Speed { get; set; }

    /// <summary>How far it goes with no probe, where 0 is as far as its path. For a gap, the longest.</summary>
    public double Distance { get; set; }

    /// <summary>How far from the body's surface its probe finds something.</summary>
    public double Reach { get; set; }

    /// <summary>The highest ledge that its probe finds.</summary>
    public double MaxHeight { get; set; }

    /// <summary>How far short of a body or a target it stops.</summary>
    public double StopShort { get; set; }

    /// <summary>The body's height meanwhile, or 0.</summary>
    public double Height { get; set; }

    /// <summary>The body's radius meanwhile, or 0.</summary>
    public double Radius { get; set; }

    /// <summary>What it takes off its meter when it starts.</summary>
    public double Cost { get; set; }

    /// <summary>The seconds after it before it can start again.</summary>
    public double Cooldown { get; set; }

    internal MoveData Copy() => (MoveData)MemberwiseClone();
}
