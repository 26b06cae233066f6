package chart

type Powers = powerTicks
