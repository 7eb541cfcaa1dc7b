using System;

namespace Traceur;

public sealed partial class Host
{
    // A frame of their own, so that a handler may call Read.
    private readonly Frame _raised = new();
    private bool _isRaising;

    /// <summary>Anything happened to a character. It is raised at the end of a step, before the event for that kind.</summary>
    public event EventHandler<CharacterEvent>? Happened;

    /// <summary>A character jumped. See <see cref="EventKind.Jumped"/>.</summary>
    public event EventHandler<CharacterEvent>? Jumped;

    /// <summary>A character came down. See <see cref="EventKind.Landed"/>.</summary>
    public event EventHandler<CharacterEvent>? Landed;

    /// <summary>A character stepped up. See <see cref="EventKind.Stepped"/>.</summary>
    public event EventHandler<CharacterEvent>? Stepped;

    /// <summary>A vault or a mantle began. See <see cref="EventKind.Traversed"/>.</summary>
    public event EventHandler<CharacterEvent>? Traversed;

    /// <summary>A move started. See <see cref="EventKind.MoveStarted"/>.</summary>
    public event EventHandler<CharacterEvent>? MoveStarted;

    /// <summary>A move ended, for whatever reason. See <see cref="EventKind.MoveEnded"/>.</summary>
    public event EventHandler<CharacterEvent>? MoveEnded;

    /// <summary>A wall, a rope or the grapple gave back air jumps. See <see cref="EventKind.AirJumpsRefreshed"/>.</summary>
    public event EventHandler<CharacterEvent>? AirJumpsRefreshed;

    /// <summary>A character's mode changed. See <see cref="EventKind.ModeChanged"/>.</summary>
    public event EventHandler<CharacterEvent>? ModeChanged;

    /// <summary>A move was refused. See <see cref="EventKind.Refused"/>.</summary>
    public event EventHandler<CharacterEvent>? Refused;

    /// <summary>A move was cut short. See <see cref="EventKind.Interrupted"/>.</summary>
    public event EventHandler<CharacterEvent>? Interrupted;

    /// <summary>A press did nothing. See <see cref="EventKind.InputDropped"/>.</summary>
    public event EventHandler<CharacterEvent>? InputDropped;

    /// <summary>A character has become stuck. See <see cref="EventKind.Stuck"/>.</summary>
    public event EventHandler<CharacterEvent>? Stuck;

    /// <summary>A moving body is inside a character who has nowhere to go. See <see cref="EventKind.Crushed"/>.</summary>
    public event EventHandler<CharacterEvent>? Crushed;

    /// <summary>The game put a character somewhere else. See <see cref="EventKind.Teleported"/>.</summary>
    public event EventHandler<CharacterEvent>? Teleported;

    /// <summary>The game knocked back or launched a character. See <see cref="EventKind.Knocked"/>.</summary>
    public event EventHandler<CharacterEvent>? Knocked;

    /// <summary>A character began to wait for the level to load. See <see cref="EventKind.Waiting"/>.</summary>
    public event EventHandler<CharacterEvent>? Waiting;

    /// <summary>A character entered a sensor or water. See <see cref="EventKind.SensorEntered"/>.</summary>
    public event EventHandler<CharacterEvent>? SensorEntered;

    /// <summary>A character left a sensor or water. See <see cref="EventKind.SensorLeft"/>.</summary>
    public event EventHandler<CharacterEvent>? SensorLeft;

    /// <summary>A move sent a code of its own. See <see cref="EventKind.Custom"/>.</summary>
    public event EventHandler<CharacterEvent>? Custom;

    private EventHandler<CharacterEvent>? HandlerOf(EventKind kind) => kind switch
    {
        EventKind.Jumped => Jumped,
        EventKind.Landed => Landed,
        EventKind.Stepped => Stepped,
        EventKind.Traversed => Traversed,
        EventKind.MoveStarted => MoveStarted,
        EventKind.MoveEnded => MoveEnded,
        EventKind.AirJumpsRefreshed => AirJumpsRefreshed,
        EventKind.ModeChanged => ModeChanged,
        EventKind.Refused => Refused,
        EventKind.Interrupted => Interrupted,
        EventKind.InputDropped => InputDropped,
        EventKind.Stuck => Stuck,
        EventKind.Crushed => Crushed,
        EventKind.Teleported => Teleported,
        EventKind.Knocked => Knocked,
        EventKind.Waiting => Waiting,
        EventKind.SensorEntered => SensorEntered,
        EventKind.SensorLeft => SensorLeft,
        EventKind.Custom => Custom,
        _ => null,
    };

    private bool IsHeard()
    {
        var isHeard = Happened is not null;
        for (var kind = EventKind.Jumped; kind <= EventKind.Custom; kind++)
        {
            isHeard |= HandlerOf(kind) is not null;
        }
        return isHeard;
    }

    private void RaiseEvents()
    {
        if (!IsHeard())
        {
            return;
        }
        _raised.Read(Handle, 1, FrameParts.Events);
        _isRaising = true;
        try
        {
            foreach (ref readonly var it in _raised.Events)
            {
                Happened?.Invoke(this, it);
                HandlerOf(it.Kind)?.Invoke(this, it);
            }
        }
        finally
        {
            _isRaising = false;
        }
    }
}
