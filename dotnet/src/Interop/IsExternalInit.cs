namespace System.Runtime.CompilerServices;

/// <summary>The compiler needs this for a read-only record, and .NET Standard 2.1 lacks it.</summary>
internal static class IsExternalInit;
