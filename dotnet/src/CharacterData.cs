using System;

namespace Traceur;

public unsafe partial record struct CharacterInput
{
    /// <summary>For a character, with a direction in the world and the buttons that are held.</summary>
    public CharacterInput(Key character, Vec3 movement = default, Buttons buttons = Buttons.None) =>
        (_size, _character, _movement, _buttons) = ((uint)sizeof(CharacterInput), character, movement, buttons);
}

public partial record struct CharacterState
{
    /// <summary>Whether it stands on the ground, which it may do during a move too.</summary>
    public readonly bool IsGrounded => (_flags & CharacterFlags.Grounded) != 0;

    /// <summary>The body that it stands on or holds, if any.</summary>
    public readonly Key? Base => (_flags & CharacterFlags.HasBase) != 0 ? _base : default(Key?);

    /// <summary>The body that it carries or drags, if any.</summary>
    public readonly Key? Load => (_flags & CharacterFlags.HasLoad) != 0 ? _load : default(Key?);
}

public unsafe partial record struct CharacterEvent
{
    /// <summary>In words, such as <c>landed at 6.2 m/s from 2.00 m</c>. The wording may change.</summary>
    public override readonly string ToString()
    {
        var it = Sized();
        IntPtr text;
        return Native.traceur_event_text(&it, &text) == Status.Ok ? Native.Text(text)! : _kind.ToString();
    }
}
