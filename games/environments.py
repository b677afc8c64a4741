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
Policy = Callable[[Any, Any], Any]


class Pilot(SimpleBody, ABC):
    """The body of one of an environment's agents. It turns observations into facts, and a job such
    as "fetch an onion" into the environment's own actions, a step at a time.

    Override `places` to offer only those that this agent can reach.
    """

    def __init__(self) -> None:
        super().__init__(None)

    @abstractmethod
    def see(self, observation: Any) -> Any:
        """The facts. They are kept as `facts` until the next observation."""

    @abstractmethod
    def steer(self, job: Job) -> Any:
        """The next step of a job, or None to idle. End the job as you give its last step."""

    @abstractmethod
    def idle(self) -> Any:
        """The step to take with no job. Where agents block each other, get out of the way."""

    def recognise(self, step: Any) -> tuple[str, Any] | None:
        """For the player's pilot: the action that this step begins, and its place or None."""
        return None


class Crew:
    """`pilots` are the agents that companions play, by the environment's names for them; that of
    a Gymnasium environment is "agent". Any other agent is the player, whom `player` watches.
    """

    def __init__(
        self, party: Party, pilots: Mapping[Any, Pilot], player: Pilot | None = None
    ) -> None:
        self._party, self._pilots, self._player = party, pilots, player

    def act(self, observations: Mapping[Any, Any]) -> dict[Any, Any]:
        """Tick the party once, and give a step for each companion that has an observation."""
        self._tick(observations)
        return {agent: self._step(agent) for agent in observations if agent in self._pilots}

    def watch(self, observation: Any, step: Any) -> None:
        """The player has chosen this step, and the environment has yet to take it."""
        if player := self._player:
            self._party.player = player.facts = player.see(observation)
            if began := player.recognise(step):
                self._party.saw(player.facts, *began, body=player)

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
        observation, is_over = env.reset(seed=seed)[0], False
        while not is_over:
            step = self._all_steps({_ONLY: observation}, policy)[_ONLY]
            observation, reward, has_ended, is_cut_short, _ = env.step(step)
            totals[_ONLY] += float(reward)
            is_over = has_ended or is_cut_short

    def _play_together(
        self, env: Any, policy: Policy | None, seed: int | None, totals: Any
    ) -> None:
        observations = env.reset(seed=seed)[0]
        while env.agents:
            living = {agent: observations[agent] for agent in env.agents}
            observations, rewards, *_ = env.step(self._all_steps(living, policy))
            for agent, reward in rewards.items():
                totals[agent] += float(reward)

    def _play_in_turn(self, env: Any, policy: Policy | None, seed: int | None, totals: Any) -> None:
        """A tick is one round, which is over when an agent's turn comes again."""
        env.reset(seed=seed)
        moved = set(env.agents)
        for agent in env.agent_iter():
            observation, reward, has_ended, is_cut_short, _ = env.last()
            totals[agent] += float(reward)
            if has_ended or is_cut_short:
                env.step(None)
                continue
            if agent in moved:
                moved.clear()
                self._tick({each: env.observe(each) for each in env.agents})
            moved.add(agent)
            if pilot := self._pilots.get(agent):
                pilot.facts = pilot.see(observation)
            env.step(self._step(agent) if pilot else self._players_step(agent, observation, policy))

    def _all_steps(self, observations: Mapping[Any, Any], policy: Policy | None) -> dict[Any, Any]:
        others = {agent: seen for agent, seen in observations.items() if agent not in self._pilots}
        steps = {agent: self._players_step(agent, seen, policy) for agent, seen in others.items()}
        return steps | self.act(observations)

    def _players_step(self, agent: Hashable, observation: Any, policy: Policy | None) -> Any:
        if policy is None:
            raise ValueError(f"the agent {agent!r} has no pilot, so it needs a policy")
        self.watch(observation, step := policy(agent, observation))
        return step

    def _tick(self, observations: Mapping[Any, Any]) -> None:
        joined = {companion.name for companion in self._party.companions}
        for agent, pilot in self._pilots.items():
            if agent in observations:
                pilot.facts = pilot.see(observations[agent])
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
