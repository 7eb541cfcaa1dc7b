namespace Traceur;

public readonly unsafe partial record struct Character
{
    /// <summary>Whether what lies ahead, in the direction held or else faced, would be stepped onto.</summary>
    public Verdict ProbeStep() => AskStep() with { _text = default };

    /// <summary>What a jump press would do about the obstacle ahead.</summary>
    public Verdict ProbeVault() => AskVault() with { _text = default };

    /// <summary>Whether a move could start now if it were asked for.</summary>
    public Verdict Probe(Move move) => Ask(move) with { _text = default };

    /// <summary><see cref="ProbeStep"/> in words, such as <c>step: refused, too tall: 0.62 m &gt; 0.50 m</c>.</summary>
    public string ExplainStep() => Native.Text(AskStep()._text)!;

    /// <summary><see cref="ProbeVault"/> in words.</summary>
    public string ExplainVault() => Native.Text(AskVault()._text)!;

    /// <summary><see cref="Probe"/> in words.</summary>
    public string Explain(Move move) => Native.Text(Ask(move)._text)!;

    /// <summary>The nearest place to a point, within up to 50 m, where it could stand; or null.</summary>
    public Vec3? FindFreePlace(Vec3 around, double within)
    {
        uint found;
        Vec3 place;
        Native.traceur_character_free_place(Handle, Key.Value, around, within, &found, &place).Check();
        return found != 0 ? place : null;
    }

    private Verdict AskStep()
    {
        var verdict = default(Verdict).Sized();
        Native.traceur_probe_step(Handle, Key.Value, &verdict).Check();
        return verdict;
    }

    private Verdict AskVault()
    {
        var verdict = default(Verdict).Sized();
        Native.traceur_probe_vault(Handle, Key.Value, &verdict).Check();
        return verdict;
    }

    private Verdict Ask(Move move)
    {
        var verdict = default(Verdict).Sized();
        Native.traceur_probe_move(Handle, Key.Value, (uint)move, &verdict).Check();
        return verdict;
    }
}
