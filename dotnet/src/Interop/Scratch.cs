using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Traceur;

/// <summary>Unmanaged copies of texts and arrays, which last for one call and leave no garbage.</summary>
internal unsafe ref struct Scratch
{
    /// <summary>Bytes before each block, which point to the one before. Eight keep a double aligned.</summary>
    private const int Head = 8;

    private IntPtr _last;

    internal T* Room<T>(int count) where T : unmanaged
    {
        var block = Marshal.AllocHGlobal(checked(Head + (count * sizeof(T))));
        *(IntPtr*)block = _last;
        _last = block;
        return (T*)(block + Head);
    }

    internal T* Copy<T>(scoped ReadOnlySpan<T> values) where T : unmanaged
    {
        var first = Room<T>(values.Length);
        values.CopyTo(new Span<T>(first, values.Length));
        return first;
    }

    internal IntPtr Text(string? text, string name)
    {
        text = Native.NotNull(text, name);
        if (text.Contains('\0'))
        {
            throw new ArgumentException("A text cannot hold a zero character.", name);
        }
        var count = Encoding.UTF8.GetByteCount(text);
        var first = Room<byte>(checked(count + 1));
        fixed (char* characters = text)
        {
            Encoding.UTF8.GetBytes(characters, text.Length, first, count);
        }
        first[count] = 0;
        return (IntPtr)first;
    }

    internal IntPtr Optional(string? text, string name) => text is null ? IntPtr.Zero : Text(text, name);

    internal IntPtr* Texts(IReadOnlyList<string> texts, string name, out nuint count)
    {
        var length = Native.NotNull(texts, name).Count;
        var first = Room<IntPtr>(length);
        for (var at = 0; at < length; at++)
        {
            first[at] = Text(texts[at], name);
        }
        count = (nuint)length;
        return first;
    }

    internal TraceurModifier* Modifiers(scoped ReadOnlySpan<Modifier> modifiers)
    {
        var first = Room<TraceurModifier>(modifiers.Length);
        for (var at = 0; at < modifiers.Length; at++)
        {
            first[at] = modifiers.Open()[at].WithDial(Optional(modifiers.Open()[at].DialName, nameof(modifiers)));
        }
        return first;
    }

    public void Dispose()
    {
        while (_last != IntPtr.Zero)
        {
            var block = _last;
            _last = *(IntPtr*)block;
            Marshal.FreeHGlobal(block);
        }
    }
}
