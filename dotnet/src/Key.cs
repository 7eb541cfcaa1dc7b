using System.Globalization;

namespace Traceur;

/// <summary>What a host knows a body or a character by: any number, or the hash of a name.</summary>
/// <param name="Value">The number.</param>
public readonly record struct Key(ulong Value)
{
    /// <summary>The key with this number.</summary>
    public static implicit operator Key(ulong value) => new(value);

    /// <summary>The key for a name.</summary>
    public static implicit operator Key(string name) => Of(name);

    /// <summary>The key for a name, which is the same on every platform and in every release.</summary>
    public static unsafe Key Of(string name)
    {
        using var scratch = new Scratch();
        ulong value;
        Native.traceur_key(scratch.Text(name, nameof(name)), &value).Check();
        return new(value);
    }

    /// <inheritdoc/>
    public override string ToString() => Value.ToString(CultureInfo.InvariantCulture);
}
