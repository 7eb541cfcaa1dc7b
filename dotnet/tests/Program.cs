using System.Linq;
using System.Reflection;

namespace Traceur.Tests;

/// <summary>Runs each public method of each class whose name ends in Tests. With a tape's path, it plays that instead.</summary>
internal static class Program
{
    private static int Main(string[] args)
    {
        if (args.Length > 0)
        {
            return Tape.Play(args[0]) ? 0 : 1;
        }
        var classes = typeof(Program).Assembly.GetTypes().Where(it => it.Name.EndsWith("Tests", StringComparison.Ordinal));
        var tests = classes.SelectMany(it => it.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
        var failed = 0;
        foreach (var test in tests)
        {
            try
            {
                var before = TraceurLibrary.ObjectCount;
                test.Invoke(null, null);
                // Fewer is no leak: the collector may have freed what a failed test left.
                That(TraceurLibrary.ObjectCount <= before, "a native object was not freed");
            }
            catch (Exception failure)
            {
                failed++;
                Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {failure.InnerException ?? failure}");
            }
        }
        Console.WriteLine($"{tests.Length - failed} of {tests.Length} tests passed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }
}
