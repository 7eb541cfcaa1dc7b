using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Traceur;

/// <summary>A call that fills an array, or with none only counts.</summary>
internal unsafe delegate Status Lister<T>(T* first, nuint capacity, nuint* count) where T : unmanaged;

internal static unsafe partial class Native
{
    private static readonly Dictionary<long, string> LastingTexts = [];

    internal static void Check(this Status status)
    {
        if (status != Status.Ok)
        {
            throw Failure(status);
        }
    }

    /// <summary>Takes this thread's last message, so it comes straight after the call that failed.</summary>
    internal static TraceurException Failure(Status status) => TraceurException.Of(status, Text(traceur_error_message()) ?? "");

    internal static string? Text(IntPtr text) => text == IntPtr.Zero ? null : Marshal.PtrToStringUTF8(text);

    /// <summary>For a text that the library keeps until the process ends. Each is made into a string once.</summary>
    internal static string? Lasting(IntPtr text)
    {
        if (text == IntPtr.Zero)
        {
            return null;
        }
        lock (LastingTexts)
        {
            if (!LastingTexts.TryGetValue(text.ToInt64(), out var known))
            {
                LastingTexts[text.ToInt64()] = known = Marshal.PtrToStringUTF8(text);
            }
            return known;
        }
    }

    /// <summary>A whole list. <paramref name="first"/> has the size, for a struct that needs one.</summary>
    internal static T[] List<T>(Lister<T> list, T first = default) where T : unmanaged
    {
        nuint count;
        list(null, 0, &count).Check();
        if (count == 0)
        {
            return [];
        }
        var all = new T[checked((int)count)];
        all[0] = first;
        fixed (T* items = all)
        {
            list(items, count, &count).Check();
        }
        Array.Resize(ref all, (int)count);
        return all;
    }

    /// <summary>How much of a span a call has filled. An empty span is a null array, which the library does not find too short.</summary>
    internal static int Filled(Status status, nuint count, int room)
    {
        status.Check();
        return count <= (nuint)room ? (int)count : throw new CapacityException(Status.TooSmall, $"the span is empty, but there are {count}");
    }

    /// <summary>To index or pin a span, and never to write. Debian's Mono has a <c>ReadOnlySpan</c> whose own indexer cannot be called from .NET Standard.</summary>
    internal static Span<T> Open<T>(this ReadOnlySpan<T> span) => MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);

    /// <summary>Throws before a call begins. If a call's second handle is closed, Mono never lets go of its first.</summary>
    internal static T Live<T>(this T handle, string owner) where T : SafeHandle => handle.IsClosed ? throw new ObjectDisposedException(owner) : handle;

    internal static T NotNull<T>(T? value, string name) where T : class => value ?? throw new ArgumentNullException(name);
}
