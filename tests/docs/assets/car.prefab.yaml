components: {Car: }
