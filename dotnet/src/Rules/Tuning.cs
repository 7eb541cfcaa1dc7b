using System;
using System.Linq;

namespace Traceur;

/// <summary>The dials, moves and meters of a kind of character. A character takes a copy, so later changes do not reach it.</summary>
public sealed unsafe class Tuning : IDisposable
{
    private readonly TuningHandle _handle;

    private static readonly string[] Starts = ["ground", "air", "any"];
    private static readonly string[] Probes = ["none", "gap", "ledge", "wall", "body", "target"];
    private static readonly string[] Directions = ["move", "facing", "back", "look"];

    /// <summary>The default dials, with every move on.</summary>
    public Tuning()
    {
        IntPtr tuning;
        Native.traceur_tuning_new(&tuning).Check();
        _handle = new(tuning);
    }

    internal Tuning(IntPtr tuning) => _handle = new(tuning);

    /// <summary>The moves that are on.</summary>
    public MoveSet Moves
    {
        get
        {
            ulong moves;
            Native.traceur_tuning_moves(Handle, &moves).Check();
            return new(moves);
        }
        set => Native.traceur_tuning_set_moves(Handle, value.Bits).Check();
    }

    internal TuningHandle Handle => _handle.Live(nameof(Tuning));

    /// <summary>A dial by its name, such as <c>walk.speed</c>. Dials are checked against each other when a character takes them.</summary>
    public double this[string dial]
    {
        get
        {
            using var scratch = new Scratch();
            double value;
            Native.traceur_tuning_get(Handle, scratch.Text(dial, nameof(dial)), &value).Check();
            return value;
        }
        set
        {
            using var scratch = new Scratch();
            Native.traceur_tuning_set(Handle, scratch.Text(dial, nameof(dial)), value).Check();
        }
    }

    /// <summary>A copy, for the caller to dispose of.</summary>
    public Tuning Clone()
    {
        IntPtr copy;
        Native.traceur_tuning_clone(Handle, &copy).Check();
        return new(copy);
    }

    /// <summary>Every dial, with those of its moves that are data.</summary>
    public Dial[] GetDials() => Native.List((dials, room, count) => Native.traceur_tuning_dials(Handle, dials, room, count), default(Dial).Sized());

    /// <summary>Sets the dials, and adds the moves and meters, that the text of a tuning file names.</summary>
    public void ApplyToml(string text)
    {
        using var scratch = new Scratch();
        Native.traceur_tuning_apply(Handle, scratch.Text(text, nameof(text))).Check();
    }

    /// <summary>The text of a tuning file.</summary>
    public string ToToml()
    {
        IntPtr text;
        Native.traceur_tuning_text(Handle, &text).Check();
        return Native.Text(text)!;
    }

    /// <summary>Adds a move, in place of any of its name, and gives its number.</summary>
    public Move AddMove(MoveData data)
    {
        using var scratch = new Scratch();
        // A copy, so that each array's length is that of the array that was read.
        data = Native.NotNull(data, nameof(data)).Copy();
        var it = new TraceurMoveData
        {
            _id = data.Id ?? -1,
            _automatic = data.Automatic ? 1u : 0u,
            _while_stunned = data.WhileStunned ? 1u : 0u,
            _floats = data.Floats ? 1u : 0u,
            _has_touch = data.Touch.HasValue ? 1u : 0u,
            _has_tag = data.Tag.HasValue ? 1u : 0u,
            _has_launch = data.Launch.HasValue ? 1u : 0u,
            _touch = data.Touch.GetValueOrDefault(),
            _tag = data.Tag.GetValueOrDefault(),
            _launch = data.Launch.GetValueOrDefault(),
            _spot = data.Spot,
            _duration = data.Duration,
            _speed = data.Speed,
            _distance = data.Distance,
            _reach = data.Reach,
            _max_height = data.MaxHeight,
            _stop_short = data.StopShort,
            _height = data.Height,
            _radius = data.Radius,
            _cost = data.Cost,
            _cooldown = data.Cooldown,
            _name = scratch.Text(data.Name, nameof(data)),
            _button = scratch.Optional(data.Button, nameof(data)),
            _from = scratch.Optional(data.From is { } from ? Word(Starts, (int)from) : null, nameof(data)),
            _probe = scratch.Text(Word(Probes, (int)data.Probe), nameof(data)),
            _direction = scratch.Text(Word(Directions, (int)data.Direction), nameof(data)),
            _ends_in = scratch.Optional(data.EndsIn, nameof(data)),
            _meter = scratch.Optional(data.Meter, nameof(data)),
            _interrupts = scratch.Texts(data.Interrupts, nameof(data), out var interrupts),
            _interrupt_count = interrupts,
            _path = scratch.Copy(data.Path.Span),
            _path_count = (nuint)data.Path.Length,
            _speeds = scratch.Copy(data.Speeds.Span),
            _speed_count = (nuint)data.Speeds.Length,
            _modifiers = scratch.Modifiers(data.Modifiers.Span),
            _modifier_count = (nuint)data.Modifiers.Length,
        }.Sized();
        uint move;
        Native.traceur_tuning_add_move(Handle, &it, &move).Check();
        return (Move)move;
    }

    /// <summary>Adds a meter, in place of any of its name. There is room for four. Add the moves that drain it first.</summary>
    public void AddMeter(Meter meter)
    {
        using var scratch = new Scratch();
        var drains = Native.NotNull(meter, nameof(meter)).Drains.ToArray();
        var it = new TraceurMeter
        {
            _max = meter.Max,
            _regain = meter.Regain,
            _delay = meter.Delay,
            _recover = meter.Recover,
            _name = scratch.Text(meter.Name, nameof(meter)),
            _drains = scratch.Room<TraceurDrain>(drains.Length),
            _drain_count = (nuint)drains.Length,
        }.Sized();
        for (var at = 0; at < drains.Length; at++)
        {
            it._drains[at] = new TraceurDrain { _rate = drains[at].Value, _name = scratch.Text(drains[at].Key, nameof(meter)) }.Sized();
        }
        Native.traceur_tuning_add_meter(Handle, &it).Check();
    }

    /// <summary>Frees the tuning. Characters keep their copies.</summary>
    public void Dispose() => _handle.Dispose();

    private static string Word(string[] words, int choice) => choice >= 0 && choice < words.Length
        ? words[choice]
        : throw new InvalidValueException(Status.OutOfRange, $"{choice} is none of `{string.Join("`, `", words)}`");
}
