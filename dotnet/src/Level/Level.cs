using System;
using System.Collections.Generic;

namespace Traceur;

/// <summary>A file that is in memory.</summary>
/// <param name="Name">Its name, whose extension gives its format.</param>
/// <param name="Bytes">What it holds.</param>
public readonly record struct LevelFile(string Name, ReadOnlyMemory<byte> Bytes);

/// <summary>A named place in a scene.</summary>
/// <param name="Name">Its name.</param>
/// <param name="Position">Where the feet go.</param>
/// <param name="Facing">The way to face, or zero.</param>
public readonly record struct Station(string Name, Vec3 Position, Vec3 Facing);

/// <summary>A <c>.glb</c>, <c>.gltf</c>, <c>.obj</c> or <c>.map</c> file, or a <c>.toml</c> scene, that has been read.</summary>
public sealed unsafe class Level : IDisposable
{
    private readonly LevelHandle _handle;

    private Level(IntPtr level)
    {
        _handle = new(level);
        var info = default(TraceurLevelInfo).Sized();
        Native.traceur_level_info(Handle, &info).Check();
        (Start, TickRate, Lowest) = (info._has_start != 0 ? info._start : null, info._tick_rate, info._lowest);
        var stations = new Station[(int)info._station_count];
        for (var at = 0; at < stations.Length; at++)
        {
            var it = default(TraceurStation).Sized();
            Native.traceur_level_station(Handle, (nuint)at, &it).Check();
            stations[at] = new(Native.Text(it._name)!, it._position, it._facing);
        }
        Stations = stations;
    }

    /// <summary>Where a player's feet start, if it says.</summary>
    public Vec3? Start { get; }

    /// <summary>The steps a second that it was made for.</summary>
    public double TickRate { get; }

    /// <summary>The height below which a player has fallen out of it, or minus infinity.</summary>
    public double Lowest { get; }

    /// <summary>Its named places.</summary>
    public IReadOnlyList<Station> Stations { get; }

    internal LevelHandle Handle => _handle.Live(nameof(Level));

    /// <summary>The built-in course, which has a station for every move.</summary>
    public static Level Course()
    {
        IntPtr level;
        Native.traceur_level_course(&level).Check();
        return new(level);
    }

    /// <summary>Reads a level from the disk.</summary>
    /// <exception cref="BadDataException">It cannot be read.</exception>
    public static Level Open(string path, LevelOptions options = default)
    {
        using var scratch = new Scratch();
        options = options.Sized();
        IntPtr level;
        Native.traceur_level_open(scratch.Text(path, nameof(path)), &options, &level).Check();
        return new(level);
    }

    /// <summary>Reads a level from memory. The first file is the level, and the others are those that it names.</summary>
    /// <exception cref="BadDataException">It cannot be read.</exception>
    public static Level Read(ReadOnlySpan<LevelFile> files, LevelOptions options = default)
    {
        using var scratch = new Scratch();
        var raw = scratch.Room<TraceurFile>(files.Length);
        for (var at = 0; at < files.Length; at++)
        {
            var bytes = files.Open()[at].Bytes.Span;
            var name = scratch.Text(files.Open()[at].Name, nameof(files));
            raw[at] = new TraceurFile { _name = name, _bytes = scratch.Copy(bytes), _byte_count = (nuint)bytes.Length }.Sized();
        }
        options = options.Sized();
        IntPtr level;
        Native.traceur_level_read(raw, (nuint)files.Length, &options, &level).Check();
        return new(level);
    }

    /// <summary>A copy of a scene's tuning, for the caller to dispose of.</summary>
    public Tuning GetTuning()
    {
        IntPtr tuning;
        Native.traceur_level_tuning(Handle, &tuning).Check();
        return new(tuning);
    }

    /// <summary>Frees the level. Hosts that were made from it go on.</summary>
    public void Dispose() => _handle.Dispose();
}
