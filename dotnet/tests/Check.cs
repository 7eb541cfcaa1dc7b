using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Traceur.Tests;

internal static class Check
{
    /// <summary>In metres, or in whatever is compared: far above the rounding of a few steps in doubles, and far below any mistake.</summary>
    internal const double Rounding = 1e-6;

    /// <summary>In metres: a body keeps a gap from what it touches, and a move may take a step to start.</summary>
    internal const double Slack = 0.1;

    internal static void That(bool isSo, object? seen = null, [CallerLineNumber] int line = 0)
    {
        if (!isSo)
        {
            throw new InvalidOperationException($"line {line}: {seen ?? "it is not so"}");
        }
    }

    internal static void Equal<T>(T wanted, T got, [CallerLineNumber] int line = 0) =>
        That(EqualityComparer<T>.Default.Equals(wanted, got), $"wanted {wanted}, got {got}", line);

    internal static void Near(double wanted, double got, double within = Rounding, [CallerLineNumber] int line = 0) =>
        That(Math.Abs(wanted - got) <= within, $"wanted {wanted}, got {got}", line);

    internal static void Near(Vec3 wanted, Vec3 got, double within = Rounding, [CallerLineNumber] int line = 0) =>
        That(Vec3.Distance(wanted, got) <= within, $"wanted {wanted}, got {got}", line);

    internal static void Throws<T>(Action call, string words = "", [CallerLineNumber] int line = 0) where T : Exception
    {
        try
        {
            call();
        }
        catch (T thrown)
        {
            That(thrown.Message.Contains(words, StringComparison.Ordinal), thrown.Message, line);
            return;
        }
        That(false, $"no {typeof(T).Name}", line);
    }
}
