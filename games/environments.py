"""Lets a party act in a Gymnasium or PettingZoo environment. It needs the `environments` extra."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import gymnasium
import pettingzoo

from ..behaviours import Party
from ..behaviours.party.simple_body import SimpleBody
from ..engine.contract import Job

__all__ = ["Crew", "Pilot"]

# A Gymnasium environment has no name for its one agent.
_ONLY = "agent"
ByAgent = Mapping[Any, Any]
Policy = Callable[[Any, Any], Any]


class Pilot(SimpleBody, ABC):
    """The body of one of an environment's agents. It turns observations into facts, and a job such
    as "fetch an onion" into the environment's own actions, a step at a time.

    Override `places` to offer only those that this agent can reach. `info` is the environment's
    for this agent, which may hold its legal moves, and is set before each call of `see`.
    """

    def __init__(self) -> None:
        super().__init__(None)
        self.info: Mapping[str, Any] = {}

    @abstractmethod
    def see(self, observation: Any) -> Any:
        """The facts. They are kept as `facts` until the next observation."""

    @abstractmethod
    def steer(self, job: Job) -> Any:
        """The next step of a job, or None to idle. End the job as you give its last step."""

    @abstractmethod
    def idle(self) -> Any:
        """The step to take with no job. Where agents block each other, get out of the way."""

    def recognise(self, step: Any) -> tuple[str, Any] | tuple[str, Any, float] | None:
        """For the player's pilot: the action that this step begins, and its place or None. For one
        that is known only as it ends, add how many seconds ago it began."""
        return None

    def _look(self, observation: Any, info: Mapping[str, Any] | None) -> Any:
        self.info = info or {}
        self.facts = self.see(observation)
        return self.facts


class Crew:
    """`pilots` are the agents that companions play, by the environment's names for them; that of
    a Gymnasium environment is "agent". Any other agent is the player, whom `player` watches.
    """

    def __init__(
        self, party: Party, pilots: Mapping[Any, Pilot], player: Pilot | None = None
    ) -> None:
        self._party, self._pilots, self._player = party, pilots, player

    def act(self, observations: ByAgent, infos: ByAgent | None = None) -> dict[Any, Any]:
        """Tick the party once, and give a step for each companion that has an observation."""
        self._tick(observations, infos or {})
        return {agent: self._step(agent) for agent in observations if agent in self._pilots}

    def watch(self, observation: Any, step: Any, info: Mapping[str, Any] | None = None) -> None:
        """The player has chosen this step, and the environment has yet to take it."""
        if player := self._player:
            self._party.player = player._look(observation, info)
            if began := player.recognise(step):
                action, at, *ago = began
                self._party.saw(player.facts, action, at, body=player, ago=sum(ago))

    def play(
        self, env: Any, policy: Policy | None = None, seed: int | None = None
    ) -> dict[Any, float]:
        """Reset the environment and play one episode; gives each agent's total reward.

        `policy(agent, observation)` chooses the steps of the agents that have no pilot.
        """
        totals: dict[Any, float] = defaultdict(float)
        if isinstance(env, gymnasium.Env):
            self._play_alone(env, policy, seed, totals)
        elif isinstance(env, pettingzoo.ParallelEnv):
            self._play_together(env, policy, seed, totals)
        elif isinstance(env, pettingzoo.AECEnv):
            self._play_in_turn(env, policy, seed, totals)
        else:
            raise TypeError(f"{env!r} is not a Gymnasium or PettingZoo environment")
        for job in (job for pilot in self._pilots.values() for job in pilot.jobs):
            job.fail("the episode ended")
        return dict(totals)

    def _play_alone(self, env: Any, policy: Policy | None, seed: int | None, totals: Any) -> None:
        (observation, info), is_over = env.reset(seed=seed), False
        while not is_over:
            step = self._all_steps({_ONLY: observation}, {_ONLY: info}, policy)[_ONLY]
            observation, reward, has_ended, is_cut_short, info = env.step(step)
            totals[_ONLY] += float(reward)
            is_over = has_ended or is_cut_short

    def _play_together(
        self, env: Any, policy: Policy | None, seed: int | None, totals: Any
    ) -> None:
        observations, infos = env.reset(seed=seed)
        while env.agents:
            living = {agent: observations[agent] for agent in env.agents}
            observations, rewards, *_, infos = env.step(self._all_steps(living, infos, policy))
            for agent, reward in rewards.items():
                totals[agent] += float(reward)

    def _play_in_turn(self, env: Any, policy: Policy | None, seed: int | None, totals: Any) -> None:
        """The party ticks on a companion's turn, when its legal moves are known. Where the turns
        of a round stand for one moment, one tick serves them all."""
        env.reset(seed=seed)
        is_simultaneous = env.metadata.get("is_parallelizable", False)
        moved, worked = set(self._pilots), set()
        for agent in env.agent_iter():
            observation, reward, has_ended, is_cut_short, info = env.last()
            totals[agent] += float(reward)
            if has_ended or is_cut_short:
                env.step(None)
            elif agent not in self._pilots:
                env.step(self._players_step(agent, observation, info, policy))
            else:
                seen = {each: env.observe(each) for each in env.agents if each in self._pilots}
                if agent in moved or not is_simultaneous:
                    moved.clear()
                    self._tick(seen, env.infos)
                # A tree spends a tick on hearing that its job is over, which must not cost a turn.
                if agent in worked and not self._pilots[agent].jobs and not is_simultaneous:
                    self._tick(seen, env.infos)
                moved.add(agent)
                (worked.add if self._pilots[agent].jobs else worked.discard)(agent)
                env.step(self._step(agent))

    def _all_steps(
        self, observations: ByAgent, infos: ByAgent, policy: Policy | None
    ) -> dict[Any, Any]:
        steps = {
            agent: self._players_step(agent, seen, infos.get(agent), policy)
            for agent, seen in observations.items()
            if agent not in self._pilots
        }
        return steps | self.act(observations, infos)

    def _players_step(
        self, agent: Hashable, observation: Any, info: Any, policy: Policy | None
    ) -> Any:
        if policy is None:
            raise ValueError(f"the agent {agent!r} has no pilot, so it needs a policy")
        self.watch(observation, step := policy(agent, observation), info)
        return step

    def _tick(self, observations: ByAgent, infos: ByAgent) -> None:
        joined = {companion.name for companion in self._party.companions}
        for agent, pilot in self._pilots.items():
            if agent in observations:
                pilot._look(observations[agent], infos.get(agent))
                if str(agent) not in joined:
                    self._party.join(str(agent), pilot)
            elif str(agent) in joined:
                self._party.leave(str(agent))
        self._party.tick()

    def _step(self, agent: Hashable) -> Any:
        """An agent takes one step at a time, so the first job that has one gets it."""
        pilot = self._pilots[agent]
        step = next((each for each in map(pilot.steer, pilot.jobs) if each is not None), None)
        return pilot.idle() if step is None else step
