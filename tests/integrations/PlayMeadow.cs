// Teaches a companion through the C# client, and prints what it did.

using System;
using System.Globalization;
using System.Linq;
using Pardner;

static class PlayMeadow
{
    static void Main(string[] arguments)
    {
        var commas = (CultureInfo)CultureInfo.InvariantCulture.Clone();
        commas.NumberFormat.NumberDecimalSeparator = ",";
        CultureInfo.CurrentCulture = commas;
        const string name = "Zoë \"Z\"";
        var raining = false;
        string saved = null;

        Party Open(string program)
        {
            var hello = new Fields { ["tree"] = arguments[1], ["bounds"] = new[] { new[] { 0, 0 }, new[] { 20, 13 } } };
            var opened = new Party(hello, program, "-m pardner serve") { WaitMs = 120_000 };
            opened.Facts = who => new Fields { ["me"] = new Fields { ["place"] = new[] { 1.5f, 2f } }, ["raining"] = raining };
            opened.Problem += text => Console.WriteLine($"problem {text}");
            opened.Stopped += reason => Console.WriteLine("stopped");
            opened.Join(name);
            return opened;
        }

        using var party = Open(arguments[0]);
        party.SetPlaces("sow_poppy", new[] { new[] { 3.5, 4 } });
        party.SetPlaces("sow_bluebell", "ask");
        party.Answer = question => question.Get("action") == null ? null : new[] { new[] { 12, 4 } };
        for (var turn = 0; turn < 20; turn++)
        {
            raining = "RRsRssRRRsssRsRRsRss"[turn] == 'R';
            party.Saw(raining ? "sow_poppy" : "sow_bluebell", new[] { 6.0, 8 });
            for (var tick = 0; tick < 10; tick++)
            {
                foreach (var job in party.Jobs) job.Succeed();
                party.Update(0.1);
            }
        }
        party.JobStarted += job => Console.WriteLine(
            $"{(job.Companion == name)} {job.Action} {string.Join(" ", job.Place.Select(part => part * 2))} {job.IsResumed}");
        foreach (var job in party.Jobs) job.Succeed();
        raining = true;
        party.Update(1);
        party.Save(data => saved = data);
        party.Order("hold", name, new[] { 7.0, 7 });
        party.Event("sunk");
        party.Update(0);
        while (saved == null) party.Update(0);
        party.Update(0.1);
        party.Load(saved, isGood => Console.WriteLine($"loaded {isGood}"));
        party.Replied += reply =>
        {
            foreach (var each in reply.Each<Fields>("corrections")) Console.WriteLine($"corrected {each["action"]}");
        };
        while (party.Jobs.Count == 0) party.Update(0);
        party.Saw("pick", new[] { 6.0, 8 }, ago: 0.3);
        party.Correct(name);
        party.Update(0.1);
        party.Dispose();

        using var missing = Open("no-such-program");
        missing.Update(0.1);
    }
}
