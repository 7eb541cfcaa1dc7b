namespace Traceur;

/// <summary>The native library as a whole.</summary>
public static unsafe class TraceurLibrary
{
    /// <summary>Its release.</summary>
    public static string Version => Native.Lasting(Native.traceur_version())!;

    /// <summary>How many hosts, shapes, tunings, levels, rigs and saves have been made and not freed, for finding a leak.</summary>
    public static long ObjectCount
    {
        get
        {
            nuint count;
            Native.traceur_handle_count(&count).Check();
            return (long)count;
        }
    }
}
