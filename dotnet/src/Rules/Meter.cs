using System.Collections.Generic;

namespace Traceur;

/// <summary>An amount that moves spend, such as stamina.</summary>
public sealed class Meter
{
    /// <summary>A meter of 100, which nothing drains.</summary>
    public unsafe Meter(string name = "stamina")
    {
        var it = default(TraceurMeter).Sized();
        Native.traceur_meter_defaults(&it).Check();
        (Name, Max, Regain, Delay, Recover) = (name, it._max, it._regain, it._delay, it._recover);
    }

    /// <summary>Its name.</summary>
    public string Name { get; }

    /// <summary>How much it holds, and starts with.</summary>
    public double Max { get; set; }

    /// <summary>How much comes back each second.</summary>
    public double Regain { get; set; }

    /// <summary>For how many seconds none comes back after some is spent.</summary>
    public double Delay { get; set; }

    /// <summary>Once it has run out, the share of <see cref="Max"/> that must come back before it can be drained again.</summary>
    public double Recover { get; set; }

    /// <summary>How much each move takes in a second, by the move's name or <c>sprint</c>.</summary>
    public IDictionary<string, double> Drains { get; } = new SortedDictionary<string, double>(System.StringComparer.Ordinal);
}
