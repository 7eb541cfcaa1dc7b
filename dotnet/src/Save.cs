using System;

namespace Traceur;

/// <summary>A host at one moment: its characters, gravity, and the bodies that have been moved or switched off.</summary>
public sealed unsafe class Save : IDisposable
{
    private readonly SaveHandle _handle;

    internal Save(IntPtr save) => _handle = new(save);

    internal SaveHandle Handle => _handle.Live(nameof(Save));

    /// <summary>Reads what <see cref="ToBytes"/> gave. Add each of <see cref="GetCharacterKeys"/> to a host before it takes this.</summary>
    /// <exception cref="BadDataException">The bytes are damaged, or are from a later release.</exception>
    public static Save FromBytes(ReadOnlySpan<byte> bytes)
    {
        IntPtr save;
        fixed (byte* first = bytes.Open())
        {
            Native.traceur_save_from_bytes(first, (nuint)bytes.Length, &save).Check();
        }
        return new(save);
    }

    /// <summary>Bytes that every later release reads. They hold no shape, tuning or input.</summary>
    public byte[] ToBytes() => Native.List<byte>((bytes, room, count) => Native.traceur_save_to_bytes(Handle, bytes, room, count));

    /// <summary>The keys of its characters.</summary>
    public Key[] GetCharacterKeys() => Native.List<Key>((keys, room, count) => Native.traceur_save_characters(Handle, (ulong*)keys, room, count));

    /// <summary>Frees the save.</summary>
    public void Dispose() => _handle.Dispose();
}
