using System;
using System.Runtime.InteropServices;

namespace Traceur;

/// <summary>Which of a step's results are read.</summary>
[Flags]
public enum FrameParts
{
    /// <summary>Nothing.</summary>
    None = 0,
    /// <summary><see cref="Frame.Characters"/>.</summary>
    Characters = 1,
    /// <summary><see cref="Frame.Events"/>.</summary>
    Events = 2,
    /// <summary><see cref="Frame.Contacts"/>.</summary>
    Contacts = 4,
    /// <summary><see cref="Frame.Impulses"/>.</summary>
    Impulses = 8,
    /// <summary><see cref="Frame.Motions"/>.</summary>
    Motions = 16,
    /// <summary>Everything.</summary>
    All = Characters | Events | Contacts | Impulses | Motions,
}

/// <summary>The results of a step. A host has one, and its next <see cref="Host.Read"/> writes over it.</summary>
public sealed class Frame
{
    private readonly Results<CharacterState> _characters = new();
    private readonly Results<CharacterEvent> _events = new();
    private readonly Results<Contact> _contacts = new();
    private readonly Results<BodyImpulse> _impulses = new();
    private readonly Results<BodyMotion> _motions = new();

    // The spans are not read-only ones, which a game could not index on Debian's Mono.
    internal Frame() { }

    /// <summary>Every character, in the order in which they were added but for removals.</summary>
    public Span<CharacterState> Characters => _characters.Filled;

    /// <summary>The events: character by character, and each one's in order.</summary>
    public Span<CharacterEvent> Events => _events.Filled;

    /// <summary>What each character touched.</summary>
    public Span<Contact> Contacts => _contacts.Filled;

    /// <summary>The pushes on bodies that have a mass, for a physics engine to apply.</summary>
    public Span<BodyImpulse> Impulses => _impulses.Filled;

    /// <summary>The doors, loads, ropes and level's platforms that Traceur moved, in order of key.</summary>
    public Span<BodyMotion> Motions => _motions.Filled;

    internal unsafe void Read(HostHandle host, double alpha, FrameParts parts)
    {
        Status status;
        do
        {
            // Each pointer and its capacity come from one array, whatever another thread does.
            var characters = _characters.Room(parts & FrameParts.Characters);
            var events = _events.Room(parts & FrameParts.Events);
            var contacts = _contacts.Room(parts & FrameParts.Contacts);
            var impulses = _impulses.Room(parts & FrameParts.Impulses);
            var motions = _motions.Room(parts & FrameParts.Motions);
            var it = default(TraceurFrame).Sized();
            fixed (CharacterState* firstCharacter = characters)
            fixed (CharacterEvent* firstEvent = events)
            fixed (Contact* firstContact = contacts)
            fixed (BodyImpulse* firstImpulse = impulses)
            fixed (BodyMotion* firstMotion = motions)
            {
                it._characters = firstCharacter;
                it._events = firstEvent;
                it._contacts = firstContact;
                it._impulses = firstImpulse;
                it._motions = firstMotion;
                it._character_capacity = (nuint)characters.Length;
                it._event_capacity = (nuint)events.Length;
                it._contact_capacity = (nuint)contacts.Length;
                it._impulse_capacity = (nuint)impulses.Length;
                it._motion_capacity = (nuint)motions.Length;
                status = Native.traceur_host_read(host, alpha, &it);
            }
            if (status != Status.TooSmall)
            {
                status.Check();
            }
            _characters.Hold(characters.IsEmpty ? 0 : it._character_count);
            _events.Hold(events.IsEmpty ? 0 : it._event_count);
            _contacts.Hold(contacts.IsEmpty ? 0 : it._contact_count);
            _impulses.Hold(impulses.IsEmpty ? 0 : it._impulse_count);
            _motions.Hold(motions.IsEmpty ? 0 : it._motion_count);
        }
        while (status == Status.TooSmall);
    }

    /// <summary>An array that only grows.</summary>
    private sealed class Results<T> where T : unmanaged
    {
        /// <summary>Enough that a small game's arrays never grow.</summary>
        private const int FirstRoom = 64;

        private T[] _all = [];
        private int _count;

        internal Span<T> Filled => new(_all, 0, _count);

        internal unsafe Span<T> Room(FrameParts wanted)
        {
            if (wanted == FrameParts.None)
            {
                return default;
            }
            var all = _all.Length > 0 ? _all : _all = new T[FirstRoom];
            // Each struct begins with its size, and the first one's stands for all.
            MemoryMarshal.Cast<T, uint>(all.AsSpan())[0] = (uint)sizeof(T);
            return all;
        }

        internal void Hold(nuint count)
        {
            if (count > (nuint)_all.Length)
            {
                _all = new T[checked(2 * (int)count)];
            }
            _count = (int)count;
        }
    }
}
