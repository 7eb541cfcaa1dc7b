using System;

namespace Traceur;

/// <summary>One of a host's characters. It is only the host and a key, so it is free to copy, and throws once the character is removed.</summary>
public readonly unsafe partial record struct Character
{
    private readonly Host? _host;

    internal Character(Host host, Key key) => (_host, Key) = (host, key);

    /// <summary>Its key.</summary>
    public Key Key { get; }

    /// <summary>Its state after the last step. <see cref="Host.Read"/> gives everyone's in one call.</summary>
    public CharacterState State => StateAt(1);

    /// <summary>A hash of its whole state, which is the same on every platform. Compare it to detect a desync.</summary>
    public ulong Digest
    {
        get
        {
            ulong digest;
            Native.traceur_character_digest(Handle, Key.Value, &digest).Check();
            return digest;
        }
    }

    /// <summary>Why the last step left it as it was, or null.</summary>
    public string? Fault
    {
        get
        {
            IntPtr text;
            Native.traceur_character_fault(Handle, Key.Value, &text).Check();
            return Native.Text(text);
        }
    }

    private HostHandle Handle => _host?.Handle ?? throw new InvalidOperationException("This character did not come from a host.");

    /// <summary>Its key, so that a character can stand wherever one is asked for.</summary>
    public static implicit operator Key(Character character) => character.Key;

    /// <summary>Its state, drawn from 0 to 1 of the way through the last step.</summary>
    public CharacterState StateAt(double alpha)
    {
        var state = default(CharacterState).Sized();
        Native.traceur_character_get(Handle, Key.Value, alpha, &state).Check();
        return state;
    }

    /// <summary>Puts its lowest point at a position, at rest, and ends any move.</summary>
    public void Teleport(Vec3 position) => Native.traceur_character_teleport(Handle, Key.Value, position).Check();

    /// <summary>For a position that the game has written: nudges it there and changes nothing else, or from 0.5 m on teleports it.</summary>
    public void Place(Vec3 position) => Native.traceur_character_place(Handle, Key.Value, position).Check();

    /// <summary>Sets its velocity outright, and ends any move. It leaves the ground if this lifts it.</summary>
    public void Launch(Vec3 velocity) => Native.traceur_character_launch(Handle, Key.Value, velocity).Check();

    /// <summary>Adds to its velocity, and ends any move.</summary>
    public void KnockBack(Vec3 velocity) => Native.traceur_character_knock_back(Handle, Key.Value, velocity).Check();

    /// <summary>Sets its own velocity, with no event, and ends no move.</summary>
    public void SetVelocity(Vec3 velocity) => Native.traceur_character_set_velocity(Handle, Key.Value, velocity).Check();

    /// <summary>Turns it to face a direction at once.</summary>
    public void Face(Vec3 direction) => Native.traceur_character_face(Handle, Key.Value, direction).Check();

    /// <summary>Has it keep turning toward a spot, or with null, stop doing so.</summary>
    public void SetTarget(Spot? spot)
    {
        var given = spot.GetValueOrDefault().Sized();
        Native.traceur_character_set_target(Handle, Key.Value, spot.HasValue ? &given : null).Check();
    }

    /// <summary>Asks for a move on the next step, as a press would, and may say where it is to go.</summary>
    public void Request(Move move, Spot? spot = null)
    {
        var given = spot.GetValueOrDefault().Sized();
        Native.traceur_character_request(Handle, Key.Value, (uint)move, spot.HasValue ? &given : null).Check();
    }

    /// <summary>Has it sit out every step until what it stands on or holds is in the host, as after <see cref="Host.Load"/>; or ends that.</summary>
    public void SetWaiting(bool waits) => Native.traceur_character_set_waiting(Handle, Key.Value, waits ? 1u : 0u).Check();

    /// <summary>Writes the keys of the sensors and the water that it is in, and gives how many there are.</summary>
    public int GetSensors(Span<Key> keys)
    {
        nuint count = 0;
        fixed (Key* first = keys)
        {
            return Native.Filled(Native.traceur_character_sensors(Handle, Key.Value, (ulong*)first, (nuint)keys.Length, &count), count, keys.Length);
        }
    }

    /// <summary>Its whole state as bytes, in the middle of a move too: for a server to send, say.</summary>
    public byte[] SaveState()
    {
        var (host, key) = (Handle, Key.Value);
        return Native.List<byte>((bytes, room, count) => Native.traceur_character_state(host, key, bytes, room, count));
    }

    /// <summary>Writes those bytes into a span, and gives how many there are.</summary>
    public int SaveState(Span<byte> bytes)
    {
        nuint count = 0;
        fixed (byte* first = bytes)
        {
            return Native.Filled(Native.traceur_character_state(Handle, Key.Value, first, (nuint)bytes.Length, &count), count, bytes.Length);
        }
    }

    /// <summary>Replaces its state with such bytes. Its tuning and its input stay.</summary>
    public void RestoreState(ReadOnlySpan<byte> bytes)
    {
        fixed (byte* first = bytes.Open())
        {
            Native.traceur_character_set_state(Handle, Key.Value, first, (nuint)bytes.Length).Check();
        }
    }

    /// <inheritdoc/>
    public override string ToString() => $"character {Key}";
}
