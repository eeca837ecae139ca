"""Simulated people, whom the agent for people is trained against and rehearsals are played with."""

from haggler.people.crowd import Crowd as Crowd
from haggler.people.person import Answer as Answer
from haggler.people.person import Person as Person
