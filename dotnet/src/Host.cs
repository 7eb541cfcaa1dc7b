using System;
using System.Runtime.InteropServices;

namespace Traceur;

/// <summary>A level and its characters, each under a key that the game chooses. Use one from one thread at a time.</summary>
public sealed unsafe partial class Host : IDisposable
{
    private readonly HostHandle _handle;
    private readonly Frame _frame = new();
    private CharacterInput[] _inputs = [];

    /// <summary>An empty host, with Earth's gravity along -Y. It moves doors, loads and ropes itself.</summary>
    public Host()
    {
        IntPtr host;
        Native.traceur_host_new(&host).Check();
        _handle = new(host);
    }

    /// <summary>A host of a level, with no character. Each step moves the level's platforms. Its bodies take the keys from 0 up.</summary>
    public Host(Level level)
    {
        IntPtr host;
        Native.traceur_host_from_level(Native.NotNull(level, nameof(level)).Handle, &host).Check();
        _handle = new(host);
    }

    private Host(IntPtr host) => _handle = new(host);

    internal HostHandle Handle => _handle.Live(nameof(Host));

    /// <summary>
    /// An empty host whose bodies are copies of a physics engine's. That engine moves the ropes and the bodies that have a mass,
    /// and is given a frame's impulses and motions.
    /// </summary>
    public static Host ForEngine()
    {
        IntPtr host;
        Native.traceur_host_for_engine(&host).Check();
        return new(host);
    }

    /// <summary>Frees the host, with its bodies and characters.</summary>
    public void Dispose() => _handle.Dispose();

    /// <summary>Adds a character with its lowest point at a position. It takes a copy of the tuning, or with null the default one.</summary>
    public Character AddCharacter(Key key, Vec3 position, Tuning? tuning = null)
    {
        Native.traceur_character_add(Handle, key.Value, tuning?.Handle ?? TuningHandle.Null, position).Check();
        return new(this, key);
    }

    /// <summary>The character with this key.</summary>
    /// <exception cref="UnknownKeyException">There is none.</exception>
    public Character GetCharacter(Key key) => TryGetCharacter(key, out var found) ? found : throw Native.Failure(Status.NotFound);

    /// <summary>Finds the character with this key.</summary>
    public bool TryGetCharacter(Key key, out Character character)
    {
        var state = default(CharacterState).Sized();
        var isFound = IsFound(Native.traceur_character_get(Handle, key.Value, 1, &state));
        character = isFound ? new(this, key) : default;
        return isFound;
    }

    /// <summary>Removes a character. The last one takes its place in a frame's order.</summary>
    public void RemoveCharacter(Key key) => Native.traceur_character_remove(Handle, key.Value).Check();

    /// <summary>Steps with every character's last input.</summary>
    public void Step(double seconds) => Step(seconds, []);

    /// <summary>Steps with a new input for one character.</summary>
    public void Step(double seconds, CharacterInput input) => Step(seconds, MemoryMarshal.CreateReadOnlySpan(ref input, 1));

    /// <summary>Moves every character and thing through 0.0001 to 1 seconds, and then raises the events. Move the bodies first.</summary>
    /// <param name="seconds">The step's length.</param>
    /// <param name="inputs">A character with none keeps its last. They are taken fastest in the order of <see cref="Frame.Characters"/>.</param>
    /// <exception cref="InvalidValueException">An input is bad, and nothing was stepped.</exception>
    /// <exception cref="StepFaultException">A character was left as it was, and all the others have moved.</exception>
    public void Step(double seconds, ReadOnlySpan<CharacterInput> inputs)
    {
        Status status;
        fixed (CharacterInput* first = Prepare(inputs.Open()))
        {
            status = Native.traceur_host_step(Handle, seconds, first, (nuint)inputs.Length);
        }
        var failure = status == Status.Ok ? null : Native.Failure(status);
        if (status is Status.Ok or Status.Fault)
        {
            RaiseEvents();
        }
        if (failure is not null)
        {
            throw failure;
        }
    }

    /// <summary>A step that is played again after a rollback. It raises no event, and leaves figures, rigs and cameras as they are.</summary>
    public void Replay(double seconds, ReadOnlySpan<CharacterInput> inputs)
    {
        fixed (CharacterInput* first = Prepare(inputs.Open()))
        {
            Native.traceur_host_replay(Handle, seconds, first, (nuint)inputs.Length).Check();
        }
    }

    /// <summary>Reads the last step's results, any number of times. Each call writes over the same frame.</summary>
    /// <param name="alpha">How far through the step things are drawn, from 0 to 1.</param>
    /// <param name="parts">What to read. The rest is left empty.</param>
    public Frame Read(double alpha = 1, FrameParts parts = FrameParts.All)
    {
        _frame.Read(Handle, alpha, parts);
        return _frame;
    }

    /// <summary>The first solid or character on the way from a point, or null. With no filter, everything can be met.</summary>
    public Hit? Raycast(Vec3 from, Vec3 motion, QueryFilter? filter = null)
    {
        var (hit, given) = (default(Hit).Sized(), filter.GetValueOrDefault().Sized());
        Native.traceur_host_ray(Handle, from, motion, filter.HasValue ? &given : null, &hit).Check();
        return hit._found != 0 ? hit : null;
    }

    /// <summary>As <see cref="Raycast"/>, for a ball or a capsule.</summary>
    public Hit? Sweep(Capsule capsule, Vec3 motion, QueryFilter? filter = null)
    {
        var (hit, given) = (default(Hit).Sized(), filter.GetValueOrDefault().Sized());
        Native.traceur_host_sweep(Handle, capsule, motion, filter.HasValue ? &given : null, &hit).Check();
        return hit._found != 0 ? hit : null;
    }

    /// <summary>Saves the host as it is now. Call it between a step and the next move of a body.</summary>
    public Save Save()
    {
        IntPtr save;
        Native.traceur_host_save(Handle, &save).Check();
        return new(save);
    }

    /// <summary>Rolls back to a save. Characters who have come since are removed. Bodies that were added, removed or reshaped stay so.</summary>
    public void Restore(Save save) => Native.traceur_host_restore(Handle, Native.NotNull(save, nameof(save)).Handle).Check();

    /// <summary>Resumes a saved game. A body that is not there yet is put where it was as soon as it is added, and whoever stood on it waits.</summary>
    public void Load(Save save) => Native.traceur_host_load(Handle, Native.NotNull(save, nameof(save)).Handle).Check();

    private static bool IsFound(Status status)
    {
        if (status != Status.NotFound)
        {
            status.Check();
        }
        return status == Status.Ok;
    }

    /// <summary>The inputs, or if the first was made by no constructor and so has no size, a copy that has.</summary>
    private Span<CharacterInput> Prepare(Span<CharacterInput> inputs)
    {
        if (_isRaising)
        {
            throw new InvalidOperationException("A host cannot be stepped by a handler of its own events.");
        }
        if (inputs.IsEmpty || inputs[0]._size != 0)
        {
            return inputs;
        }
        if (_inputs.Length < inputs.Length)
        {
            _inputs = new CharacterInput[2 * inputs.Length];
        }
        var copy = _inputs.AsSpan(0, inputs.Length);
        inputs.CopyTo(copy);
        copy[0] = copy[0].Sized();
        return copy;
    }
}
