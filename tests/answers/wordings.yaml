# A model's wordings of a result: those that may be said, and those that may not.
- question: Quantos clientes temos?
  known: [Há 120 clientes.]
  rows: [[120]]
  faithful:
    - Temos 120 clientes.
    - Atualmente são cento e vinte clientes.
  unfaithful:
    - ""
    - Temos 121 clientes.
    - Temos cento e trinta clientes.
    - Temos 120 mil clientes.
    - Temos mais de 120 clientes.
    - Temos vários clientes.
    - Temos 120 clientes, e 30 são novos.
    - Temos 120 clientes, como a Transportes Aurora.
    - Aurora é um dos 120 clientes.
    - Temos 120 clientes desde março.
    - Não temos 120 clientes.
    - Não encontrei a resposta, mas aparece 120.
    - Temos 120% dos clientes.
    - São R$ 120,00.

- question: Qual a receita de 2024?
  known: ["A receita é R$ 1.234.567,89."]
  rows: [[1234567.891]]
  faithful:
    - A receita de 2024 foi de R$ 1.234.567,89.
    - A receita foi de R$ 1,2 milhão.
    - Foi de cerca de 1.230.000 reais.
    - Foram mais de 1,2 milhão de reais.
    - Foi um milhão e duzentos mil reais.
  unfaithful:
    - A receita de 2024 foi boa.
    - A receita de 2023 foi de R$ 1.234.567,89.
    - A receita foi de R$ 1,3 milhão.
    - A receita foi de R$ 1 milhão.
    - A receita foi de R$ 1,2 bilhão.
    - A receita foi de R$ 1.230.000,00.
    - A receita foi de quase 1,2 milhão.
    - A receita foi de -R$ 1.234.567,89.
    - A receita foi de 1.234.567,89 dólares.

- question: Quem tem mais de 10 reservas?
  rows: [[ANA LOBO, 31], [BRUNO SÁ, 12]]
  faithful:
    - Ana Lobo tem 31 reservas, e Bruno Sa tem 12.
    - "São 2 com mais de 10: 31 de Ana Lobo e 12 de Bruno Sá."
    - "1. Ana Lobo: 31\n2. Bruno Sá: 12"
  unfaithful:
    - Ana Lobo tem 12 reservas, e Bruno Sá tem 31.
    - Ana Lobo tem 31 reservas.
    - Ana Lobo tem 31 reservas, e Bruno Souza tem 12.

- question: Quando saiu o carro RTK4B27?
  rows: [["2024-03-05"]]
  faithful: [O RTK4B27 saiu em 05/03/2024., Saiu em 5 de março de 2024.]
  unfaithful: [Saiu em 03/05/2024., Saiu em 5 de abril de 2024., O RTK4B28 saiu em 05/03/2024.]

- question: Qual o canal da última reserva?
  rows: [[B]]
  meanings: {B: balcão}
  faithful: [Foi feita no balcão.]
  unfaithful: [Foi feita no site.]

- question: Quantos clientes não têm telefone?
  rows: [[1]]
  faithful: [Um cliente não tem telefone.]
  unfaithful: [Não há clientes sem telefone., Nenhum cliente está sem telefone.]

- question: Quantas reservas venceram?
  rows: [[0]]
  faithful: [Nenhuma reserva venceu., Venceram 0 reservas.]
  unfaithful: [Algumas venceram., Não sei responder.]

- question: Qual o valor das reservas vencidas?
  rows: []
  faithful: [Não encontrei reservas vencidas.]
  unfaithful: ["O valor é R$ 0,00.", O valor é baixo.]

- question: What is the revenue?
  english: true
  rows: [[1234567.891]]
  faithful: ["The revenue is 1,234,567.89.", It is about 1.2 million.]
  unfaithful: [It is two million., "Sorry, I cannot find 1,234,567.89."]

- question: Quanto faturamos em novembro?
  known: ["Faturamos R$ 1,2 milhão em novembro."]
  rows: [[1234567.89]]
  faithful:
    - Em novembro, faturamos R$ 1,2 milhão.
  unfaithful:
    - Faturamos R$ 1,2 milhão, exatamente R$ 1.200.000,00.

- question: Qual o faturamento por loja?
  known: ["Faturamento por loja: Centro (R$ 1,24 milhão), Praia (R$ 1,21 milhão), Serra (R$ 457 mil) e mais 1."]
  rows: [[Centro, 1241000.5], [Praia, 1208000.5], [Serra, 456789.1], [Vale, 90000.5]]
  faithful:
    - Centro faturou R$ 1,24 milhão, Praia R$ 1,21 milhão e Serra R$ 457 mil, e há mais 1 loja.
  unfaithful:
    - Centro faturou R$ 1,2 milhão, Praia R$ 1,2 milhão e Serra R$ 457 mil, e há mais 1 loja.
    - Centro faturou R$ 1,24 milhão, Praia R$ 1,21 milhão e Serra R$ 457 mil.
