// A client for `pardner serve`. It needs only .NET Standard 2.1 and C# 8, and no package.
// Unity needs its Mono back end, and is untried.
// See docs/engines.md, and docs/reference/protocol.md for the fields.

using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;

namespace Pardner
{
    /// <summary>A JSON object. Numbers that are read are doubles, and arrays are lists.</summary>
    public sealed class Fields : Dictionary<string, object>
    {
        public object Get(string key) => TryGetValue(key, out var value) ? value : null;

        public IEnumerable<T> Each<T>(string key) =>
            (Get(key) as IEnumerable)?.Cast<T>() ?? Enumerable.Empty<T>();
    }

    /// <summary>An action that a tree wants done. Work on it while it IsRunning, then end it.</summary>
    public sealed class Job
    {
        public string Companion { get; internal set; }
        public string Action { get; internal set; }
        /// <summary>It follows an entity. Null if there is no place, or the entity has gone.</summary>
        public double[] Place { get; internal set; }
        /// <summary>The id of that entity, if it has one.</summary>
        public object Target { get; internal set; }
        public Fields Params { get; internal set; }
        /// <summary>It was under way in a save, so its cost has been paid.</summary>
        public bool IsResumed { get; internal set; }
        public bool IsRunning { get; internal set; } = true;
        internal Action<Fields> Ended;

        public void Succeed() => End("success", "", null);
        public void Fail(string reason, string word = null) => End("failure", reason, word);
        public void Refuse(string reason, string word = null) => End("refused", reason, word);

        void End(string status, string reason, string word)
        {
            if (!IsRunning) return;
            IsRunning = false;
            Ended(new Fields { ["status"] = status, ["reason"] = reason, ["word"] = word });
        }
    }

    /// <summary>
    /// Call Update once a frame, from one thread. It never waits for the server unless WaitMs says
    /// so, and every event is raised inside it.
    /// </summary>
    public sealed class Party : IDisposable
    {
        const int GoodbyeMs = 5000, MostTicksOwed = 3, LastWordsKept = 10;

        public event Action<Job> JobStarted, JobCancelled;
        /// <summary>Each reply, for its states, requests, opinions, corrections and needs.</summary>
        public event Action<Fields> Replied;
        /// <summary>A fault in a tree, or in what was sent.</summary>
        public event Action<string> Problem;
        /// <summary>The server has ended or could not start, and why. The game goes on.</summary>
        public event Action<string> Stopped;

        /// <summary>The facts as a companion sees them; or, for null, as the player does.</summary>
        public Func<string, Fields> Facts = name => new Fields();
        /// <summary>Gives the value for one of a reply's questions.</summary>
        public Func<Fields, object> Answer = question => null;
        /// <summary>Gives what the viewer shows, if there is a trace.</summary>
        public Func<Fields> Scene;
        public int WaitMs;
        public bool IsRunning { get; private set; }
        public IReadOnlyList<Job> Jobs => jobs.Values.ToList();

        readonly Process process = new Process();
        readonly BlockingCollection<string> outbox = new BlockingCollection<string>();
        readonly BlockingCollection<Fields> inbox = new BlockingCollection<Fields>();
        readonly ConcurrentQueue<string> lastWords = new ConcurrentQueue<string>();
        readonly Queue<Action<Fields>> awaited = new Queue<Action<Fields>>();
        readonly SortedDictionary<double, Job> jobs = new SortedDictionary<double, Job>();
        readonly Dictionary<string, Dictionary<string, string>> sent =
            new Dictionary<string, Dictionary<string, string>>();
        readonly List<string> companions = new List<string>();
        readonly Fields places = new Fields();
        Fields report = new Fields();
        double tickSeconds, owed;
        int loads;
        bool isOver;

        /// <param name="hello">At least the tree and the bounds; perhaps a language.</param>
        /// <param name="program">"pardner", or the program in a bundle.</param>
        public Party(Fields hello, string program = "pardner", string arguments = "serve")
        {
            process.StartInfo = new ProcessStartInfo(program, arguments)
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardInput = true,
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardOutputEncoding = Encoding.UTF8,
            };
            var message = new Fields { ["kind"] = "hello", ["protocol"] = 1 };
            foreach (var field in hello) message[field.Key] = field.Value;
            Send(message, Begin);
            new Thread(Talk) { IsBackground = true, Name = "Pardner" }.Start();
        }

        public void Join(string name)
        {
            companions.Add(name);
            Add("join", new Fields { ["name"] = name });
        }

        public void Leave(string name)
        {
            if (!companions.Remove(name)) return;
            sent.Remove("companion " + name);
            var joins = report.Get("join") as List<object> ?? new List<object>();
            if (joins.RemoveAll(each => Equals(((Fields)each)["name"], name)) == 0) Add("leave", name);
        }

        /// <summary>The player is starting an action. Call it before anything changes.</summary>
        /// <param name="ago">The seconds since it began, if you learn of it only later.</param>
        /// <param name="target">The id of the entity that it is aimed at.</param>
        public void Saw(string action, double[] at = null, double ago = 0, object target = null) => Add("saw", new Fields
        {
            ["action"] = action, ["at"] = at?.Clone(), ["ago"] = ago, ["target"] = target,
            ["facts"] = ago > 0 ? null : Json.Freeze(Facts(null)),
        });

        /// <summary>"Not like that": it stops what it planned, and does not plan it there again.</summary>
        public void Correct(string companion) => Add("correct", companion);

        public void Event(string name, Fields fields = null) =>
            Add("events", new Fields { ["name"] = name, ["fields"] = Json.Freeze(fields) });

        public void Order(string name, string to = null, double[] at = null) =>
            Add("orders", new Fields { ["name"] = name, ["to"] = to, ["at"] = at?.Clone() });

        /// <summary>Where an action is legal, best first; or "anywhere", or "ask".</summary>
        public void SetPlaces(string action, object legal) => places[action] = Json.Freeze(legal);

        /// <summary>Adds to any list of the next tick, such as "answers", "never", "tiles" or "gone".</summary>
        public void Add(string part, object item)
        {
            if (isOver) return;
            if (!report.ContainsKey(part)) report[part] = new List<object>();
            ((List<object>)report[part]).Add(item);
        }

        /// <summary>Gives text for the game's own save, or null if the server has stopped.</summary>
        public void Save(Action<string> done) =>
            Send(Message("save"), reply => done(reply.Get("data") as string));

        /// <summary>Call it once the game itself has loaded. Gives whether the save was good.</summary>
        public void Load(string data, Action<bool> done = null)
        {
            var kept = new[] { "join", "leave", "tiles", "gone" };
            foreach (var part in report.Keys.Except(kept).ToList()) report.Remove(part);
            var message = Message("load");
            message["data"] = data;
            loads++;
            foreach (var number in jobs.Keys.ToList()) Drop(number);
            Send(message, reply => done?.Invoke(Equals(reply.Get("restored"), true)));
        }

        public void Update(double seconds)
        {
            TakeReplies(IsRunning ? 0 : WaitMs);
            if (!IsRunning) return;
            owed = Math.Min(owed + seconds, Math.Max(seconds, tickSeconds * MostTicksOwed));
            while (IsRunning && awaited.Count == 0 && owed > tickSeconds * 0.999)
            {
                owed -= tickSeconds;
                var message = Message("tick");
                message["scene"] = Scene?.Invoke();
                Send(message, reply => { });
                TakeReplies(WaitMs);
            }
        }

        /// <summary>Waits for the profile and the trace to be saved.</summary>
        public void Dispose()
        {
            if (IsRunning)
            {
                Send(new Fields { ["kind"] = "bye" }, reply => { });
                TakeReplies(GoodbyeMs);
            }
            End(null);
        }

        void Begin(Fields reply)
        {
            if (!Equals(reply.Get("kind"), "ready"))
            {
                End(reply.Each<Fields>("errors").FirstOrDefault()?.Get("message") as string);
                return;
            }
            tickSeconds = 1 / (double)reply["ticks_per_second"];
            IsRunning = true;
        }

        Fields Message(string kind)
        {
            var message = report;
            var own = new Fields();
            report = new Fields();
            foreach (var name in companions)
                own[name] = new Fields { ["facts"] = Changes("companion " + name, Facts(name)) };
            message["kind"] = kind;
            message["companions"] = own;
            message["player"] = Changes("player", Facts(null));
            message["places"] = Changes("places", places);
            return message;
        }

        Fields Changes(string key, Fields values)
        {
            sent.TryGetValue(key, out var before);
            var now = sent[key] = values.ToDictionary(each => each.Key, each => Json.Write(each.Value));
            var changes = new Fields();
            foreach (var name in before?.Keys.Except(now.Keys) ?? new string[0]) changes[name] = null;
            foreach (var each in now)
                if (before == null || !before.TryGetValue(each.Key, out var old) || old != each.Value)
                    changes[each.Key] = new Json.Text(each.Value);
            return changes;
        }

        void Send(Fields message, Action<Fields> then)
        {
            if (isOver)
            {
                then(new Fields());
                return;
            }
            awaited.Enqueue(then);
            outbox.Add(Json.Write(message));
        }

        void TakeReplies(int waitMs)
        {
            while (awaited.Count > 0 && inbox.TryTake(out var reply, waitMs))
            {
                if (reply.Get("died") is string cause)
                {
                    End(string.Join("\n", lastWords.Prepend(cause)));
                    return;
                }
                var then = awaited.Dequeue();
                Hear(reply);
                then(reply);
                Replied?.Invoke(reply);
            }
        }

        void Hear(Fields reply)
        {
            if (Equals(reply["kind"], "loaded")) loads--;
            foreach (var number in reply.Each<double>("cancel")) Cancel(number);
            foreach (var start in reply.Each<Fields>("start")) Start(start);
            foreach (var move in reply.Each<Fields>("moved"))
                if (jobs.TryGetValue((double)move["job"], out var job)) job.Place = PlaceOf(move);
            foreach (var question in reply.Each<Fields>("questions"))
                Add("found", new Fields
                {
                    ["question"] = question["question"], ["value"] = Json.Freeze(Answer(question)),
                });
            foreach (var text in reply.Each<string>("problems")) Problem?.Invoke(text);
            foreach (var error in reply.Each<Fields>("errors"))
                Problem?.Invoke($"{error["field"]}: {error["message"]}");
        }

        void Start(Fields start)
        {
            var number = (double)start["job"];
            if (loads > 0)
            {
                Drop(number);
                return;
            }
            var job = jobs[number] = new Job
            {
                Companion = (string)start["companion"],
                Action = (string)start["action"],
                Place = PlaceOf(start),
                Target = start.Get("target"),
                Params = start.Get("params") as Fields ?? new Fields(),
                IsResumed = Equals(start.Get("resumed"), true),
                Ended = ending =>
                {
                    jobs.Remove(number);
                    ending["job"] = number;
                    Add("ended", ending);
                },
            };
            JobStarted?.Invoke(job);
        }

        static double[] PlaceOf(Fields part) =>
            part.Get("place") == null ? null : part.Each<double>("place").ToArray();

        void Cancel(double number)
        {
            if (!jobs.Remove(number, out var job)) return;
            job.IsRunning = false;
            JobCancelled?.Invoke(job);
        }

        // The server is told, in case it refuses the save and goes on as it was.
        void Drop(double number)
        {
            Cancel(number);
            Add("ended", new Fields { ["job"] = number, ["status"] = "failure" });
        }

        void End(string reason)
        {
            if (isOver) return;
            isOver = true;
            IsRunning = false;
            outbox.CompleteAdding();
            foreach (var number in jobs.Keys.ToList()) Cancel(number);
            while (awaited.Count > 0) awaited.Dequeue()(new Fields());
            if (reason != null) Stopped?.Invoke(reason);
        }

        // All that can block is on this thread. The server ends when its input is closed.
        void Talk()
        {
            try
            {
                process.ErrorDataReceived += (sender, line) =>
                {
                    if (line.Data != null) lastWords.Enqueue(line.Data);
                    if (lastWords.Count > LastWordsKept) lastWords.TryDequeue(out _);
                };
                process.Start();
                process.BeginErrorReadLine();
                using var input = process.StandardInput.BaseStream;
                foreach (var line in outbox.GetConsumingEnumerable())
                {
                    input.Write(Encoding.UTF8.GetBytes(line + "\n"));
                    input.Flush();
                    var reply = process.StandardOutput.ReadLine();
                    inbox.Add((Fields)Json.Read(reply ?? throw new IOException("it has ended")));
                }
            }
            catch (Exception error)
            {
                inbox.Add(new Fields { ["died"] = $"the server is not running: {error.Message}" });
            }
        }
    }

    /// <summary>Unity has no JSON library that takes dictionaries, and this file needs no package.</summary>
    static class Json
    {
        static readonly CultureInfo Plain = CultureInfo.InvariantCulture;

        /// <summary>A value that is written already, and so can't change before it is sent.</summary>
        internal sealed class Text
        {
            readonly string written;
            public Text(string written) => this.written = written;
            public override string ToString() => written;
        }

        public static Text Freeze(object value) => new Text(Write(value));

        public static string Write(object value) => value switch
        {
            null => "null",
            Text text => text.ToString(),
            bool truth => truth ? "true" : "false",
            string text => "\"" + string.Concat(text.Select(Escaped)) + "\"",
            Enum member => Write(member.ToString().ToLowerInvariant()),
            float number => float.IsFinite(number) ? number.ToString("R", Plain) : "null",
            double number => double.IsFinite(number) ? number.ToString("R", Plain) : "null",
            IDictionary fields => "{" + string.Join(",", fields.Keys.Cast<object>()
                .Select(key => Write(key.ToString()) + ":" + Write(fields[key]))) + "}",
            IEnumerable items => "[" + string.Join(",", items.Cast<object>().Select(Write)) + "]",
            IConvertible number => number.ToDecimal(Plain).ToString(Plain),
            _ => throw new ArgumentException($"a {value.GetType().Name} can't be sent; a place is an array"),
        };

        static string Escaped(char letter) =>
            letter < ' ' || letter == '"' || letter == '\\' ? $"\\u{(int)letter:x4}" : letter.ToString();

        /// <summary>Only for the server's own lines, which are sound and have no spaces.</summary>
        public static object Read(string line)
        {
            var at = 0;
            return Value();

            object Value()
            {
                var start = at++;
                if (line[start] == '"') return Quoted();
                if (line[start] == '[')
                {
                    var items = new List<object>();
                    while (HasMore(']')) items.Add(Value());
                    return items;
                }
                if (line[start] == '{')
                {
                    var fields = new Fields();
                    while (HasMore('}'))
                    {
                        var key = (string)Value();
                        at++;
                        fields[key] = Value();
                    }
                    return fields;
                }
                at = line.IndexOfAny(new[] { ',', ']', '}' }, start);
                var word = line.Substring(start, at - start);
                if (word == "null") return null;
                return bool.TryParse(word, out var truth) ? (object)truth : double.Parse(word, Plain);
            }

            bool HasMore(char closer) => line[at] == ',' || line[at] == closer ? line[at++] == ',' : true;

            string Quoted()
            {
                var text = new StringBuilder();
                for (char letter; (letter = line[at++]) != '"';)
                {
                    if (letter != '\\') text.Append(letter);
                    else if ((letter = line[at++]) != 'u') text.Append("\"\\/\b\f\n\r\t"["\"\\/bfnrt".IndexOf(letter)]);
                    else text.Append((char)Convert.ToInt32(line.Substring((at += 4) - 4, 4), 16));
                }
                return text.ToString();
            }
        }
    }
}
