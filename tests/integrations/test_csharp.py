import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
INTEGRATIONS = HERE.parents[1] / "integrations"
PROJECT = """
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <LangVersion>8.0</LangVersion>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
    <UseAppHost>false</UseAppHost>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
</Project>
"""
AROUND_THE_GUIDE = """
using Pardner;
static class Guide {{
    static void Begin(Job job) {{ }}
    static void Play(System.Collections.ArrayList plants, double seconds) {{ {} }}
}}
"""
NO_SOURCES = "<configuration><packageSources><clear/></packageSources></configuration>"


@pytest.mark.skipif(
    not (shutil.which("dotnet") or os.environ.get("PARDNER_REQUIRE_DOTNET")),
    reason="there is no 'dotnet' on the path",
)
def test_the_csharp_client_teaches_orders_saves_and_hears_of_faults(write, tmp_path):
    write("nuget.config", NO_SOURCES)
    write("play.csproj", PROJECT)
    shutil.copy(INTEGRATIONS / "csharp" / "Pardner.cs", tmp_path)
    shutil.copy(HERE / "PlayMeadow.cs", tmp_path)
    guide = (INTEGRATIONS.parent / "docs" / "engines.md").read_text(encoding="utf-8")
    write("Guide.cs", AROUND_THE_GUIDE.format(re.search(r"(?s)```csharp\n(.*?)```", guide)[1]))
    quiet = ("CLI_TELEMETRY_OPTOUT", "NOLOGO", "CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE")
    environment = os.environ | {f"DOTNET_{each}": "true" for each in quiet}

    def dotnet(*arguments):
        command = ["dotnet", *map(str, arguments)]
        ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    dotnet("build", "--disable-build-servers", "--output", "built")
    out = dotnet("built/play.dll", sys.executable, INTEGRATIONS / "godot/example/pip.yaml")
    assert [line.partition(";")[0] for line in out.splitlines()] == [
        "True sow_poppy 7 8 False",
        "True walk 14 14 False",
        "problem events[0].name: 'sunk' is not a known event",
        "True sow_poppy 7 8 True",
        "loaded True",
        "corrected sow_poppy",
        "stopped",
    ]
